import { once } from 'node:events';
import { readFileSync, rmSync, statfsSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { ApiError } from '../../../api/client/client.ts';
import { LIVE_FILE } from '../../../engine/storage/layout.ts';
import type { Fault } from '../fault.ts';
import type { Findings } from '../findings.ts';
import { type Ledger, nextValue, openLedger, shows } from '../ledger.ts';
import { shell } from '../shell.ts';
import { Stage } from '../stage.ts';
import { unreadableFiles } from '../unreadable.ts';
import { waitFor } from '../wait.ts';

const PAGE_BYTES = 4096;
const SPARE_BYTES = 16e6;
/** With a little room, a write fails at another of its steps. */
const PAGES_LEFT = [1, 2, 3, 4, 6, 8, 12];
const MOST_GAP_MS = 100;

/** The disk holds the shader cache as well as the data folder, as a venue's only disk does. */
async function fill(disk: string, pagesLeft: number): Promise<void> {
  const ballast = join(disk, 'ballast');
  rmSync(ballast, { force: true });
  const { blocks, bfree, bsize } = statfsSync(disk);
  await shell('mount -o remount,size="$2" "$1"', disk, (blocks - bfree) * bsize + SPARE_BYTES);
  try {
    writeFileSync(ballast, Buffer.alloc(2 * SPARE_BYTES));
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== 'ENOSPC') throw error;
  }
  truncateSync(ballast, statSync(ballast).size - pagesLeft * PAGE_BYTES);
}

/** Tries every kind of edit. One that is refused has to say why and change nothing. Gives how many were. */
async function tryEdits({ accounts }: Ledger, findings: Findings): Promise<number> {
  let refused = 0;
  for (const [name, account] of accounts) {
    const before = await account.read();
    const error = await account.write(nextValue(before)).then(
      () => undefined,
      (reason: unknown) => reason as Error,
    );
    const asTold = (await account.read()) === (error ? before : nextValue(before));
    findings.check(`An edit takes effect only if it is acknowledged${asTold ? '' : ` (${name})`}`, asTold);
    if (!error) continue;
    refused++;
    const isClear = error instanceof ApiError && error.code === 'STORAGE_FAILED';
    findings.check(`A refusal is STORAGE_FAILED${isClear ? '' : ` (${name}: ${error.message})`}`, isClear);
  }
  return refused;
}

async function moveControl(stage: Stage, { control, colour }: Ledger): Promise<number> {
  const blue = nextValue(await control.read());
  await control.write(blue);
  const shown = shows(await colour());
  await stage.seenWhen('a live control to show', ({ frames }) => frames.slice(-1).some(shown));
  return blue;
}

async function restart(stage: Stage, ledger: Ledger, findings: Findings, claim: string): Promise<void> {
  const read = async () => String(await Promise.all(ledger.accounts.map(([, account]) => account.read())));
  const before = await read();
  findings.saw(await stage.seen());
  stage.engine.process.kill('SIGKILL');
  await once(stage.engine.process, 'exit');
  await stage.watch();
  stage.start();
  const shown = shows(await ledger.colour());
  await stage.seenWhen('the look after a restart', ({ frames }) => frames.some(shown));
  findings.check(claim, (await read()) === before);
  await stage.watch();
}

export const disk: Fault = {
  title: 'A full or read-only disk',
  needsNamespaces: true,
  async run(session, findings) {
    const { folder, quick } = session;
    await shell('mount -t tmpfs none "$1"', folder);
    await using stage = await Stage.open(session);
    const ledger = await openLedger(stage);
    const makeRoom = () => shell('rm "$1/ballast"; mount -o remount,size=50% "$1"', folder);
    const faults = [
      { name: 'full', begin: () => fill(folder, 0), end: makeRoom },
      {
        name: 'read-only',
        begin: () => shell('mount --bind "$1" "$1"; mount -o remount,bind,ro "$1"', stage.data),
        end: () => shell('mount -o remount,bind,rw "$1"', stage.data),
      },
    ];
    await stage.watch();
    let refused = 0;

    for (const { name, begin, end } of faults) {
      await begin();
      const count = await tryEdits(ledger, findings);
      refused += count;
      findings.check(`No edit is acknowledged on a ${name} disk`, count === ledger.accounts.length);
      await restart(stage, ledger, findings, `It starts on a ${name} disk, as it was`);
      // A look that has never been compiled, and so is not in the shader cache.
      const [before] = (await stage.call('list_cues', { search: 'Ledger' })).items;
      await stage.call('activate_content', { path: name === 'full' ? '/sources/fire' : '/sources/rings' });
      await stage.settle();
      await stage.call('go_cue', { number: before!.number, fadeSeconds: 0 });
      const blue = await moveControl(stage, ledger);
      const { warnings } = await stage.call('get_status');
      findings.check(
        'The status says what is wrong',
        warnings.some(({ message }) => /could not be written/.test(message)),
      );

      // Past the saves that those calls have set off, so that only a retry is left.
      await sleep(600);
      await end();
      const isSaved = () =>
        new RegExp(`"blue": ?${blue}\\b`).test(readFileSync(join(stage.data, LIVE_FILE), 'utf8'));
      const saved = await waitFor('the live state to be saved', isSaved, 10).catch(() => false);
      findings.check('Live controls go on, and are saved by themselves once they can be', saved);
      findings.check('Every edit works again afterwards', (await tryEdits(ledger, findings)) === 0);
    }
    if (!quick) {
      for (const pages of PAGES_LEFT) {
        await fill(folder, pages);
        refused += await tryEdits(ledger, findings);
        await restart(
          stage,
          ledger,
          findings,
          'A write that runs out of room half way leaves the files as they were',
        );
      }
      await makeRoom();
    }
    findings.saw(await stage.seen());
    await stage.engine[Symbol.asyncDispose]();
    findings.figure('Edits refused', refused);
    findings.check('Every file can be read', unreadableFiles(stage.data).length === 0);
    findings.checkTiming(`No gap reaches ${MOST_GAP_MS} ms`, findings.longestGapMs! < MOST_GAP_MS);
  },
};
