import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../../../workers/shared/clock.ts';
import { processTree, readProc } from '../../process-tree.ts';
import { percentile } from '../../statistics.ts';
import type { Fault } from '../fault.ts';
import { type Account, nextValue, openLedger, shows } from '../ledger.ts';
import { Random } from '../random.ts';
import { Stage } from '../stage.ts';
import { unreadableFiles } from '../unreadable.ts';
import { waitFor } from '../wait.ts';

const KILLS = 200;
const LONGEST_ROUND_MS = 2000;
const MOST_RESTART_SECONDS = 2;
/** In every so many rounds the children are frozen first, as one is that hangs in a driver or on a network. */
const FREEZE_EVERY = 10;

const isAlive = (pid: number) => /^State:\s*[^ZX\s]/m.test(readProc(pid, 'status'));

function signal(pid: number, name: NodeJS.Signals): void {
  try {
    process.kill(pid, name);
  } catch {
    // It has just ended.
  }
}

/** Writes until the engine is killed, and gives the values that it may rightly have afterwards. */
async function keepWriting(account: Account, value: number, random: Random, killed: AbortSignal) {
  let acknowledged = 0;
  while (!killed.aborted) {
    try {
      await account.write(nextValue(value));
    } catch (error) {
      if (!killed.aborted) throw error;
      return { allowed: [value, nextValue(value)], acknowledged };
    }
    value = nextValue(value);
    acknowledged++;
    await sleep(random.between(0, 60));
  }
  return { allowed: [value], acknowledged };
}

/** Gives the children that it had. */
async function killEngine({ engine }: Stage, freeze: boolean): Promise<number[]> {
  const children = processTree(engine.pid).slice(1);
  // Neither the shell that ends the others, nor a fork that has yet to run its program, does anything that could hang.
  const busy = children.filter(({ pid, parent }) => {
    const command = readProc(pid, 'cmdline');
    return command.startsWith(process.execPath) && command !== readProc(parent!, 'cmdline');
  });
  if (freeze) for (const { pid } of busy) signal(pid, 'SIGSTOP');
  const ended = once(engine.process, 'exit');
  engine.process.kill('SIGKILL');
  await ended;
  return children.map(({ pid }) => pid);
}

async function leftBehind(children: number[]): Promise<string[]> {
  await waitFor('the children to end', () => !children.some(isAlive), 5).catch(() => undefined);
  const left = children.filter(isAlive);
  const commands = left.map((pid) => readProc(pid, 'cmdline').split('\0', 2).join(' '));
  for (const pid of left) signal(pid, 'SIGKILL');
  return commands;
}

export const kill: Fault = {
  title: `kill -9 at ${KILLS} random moments during edits`,
  async run(session, findings) {
    await using stage = await Stage.open(session, { serveOptions: ['--mcp-port', '0'] });
    const { accounts, control, colour } = await openLedger(stage);
    const random = new Random(session.seed);
    let values = accounts.map(() => 1);
    const restarts: number[] = [];
    let [edits, children] = [0, 0];

    for (let round = 0; round < (session.quick ? 2 : KILLS); round++) {
      const freeze = round % FREEZE_EVERY === 0;
      if (freeze)
        await stage.call('start_render', { format: 'mp4', shader: '/sources/plasma', seconds: 600 });
      const blue = nextValue(round);
      await control.write(blue);
      await stage.watch();
      const killed = new AbortController();
      const writing = Promise.all(
        accounts.map(([, account], index) =>
          keepWriting(account, values[index]!, new Random(random.below(1e9)), killed.signal),
        ),
      );
      // However slow the machine, the short form has an acknowledged edit to lose.
      if (session.quick) await waitFor('an edit', async () => (await accounts[0]![1].read()) !== values[0]);
      await Promise.race([writing, sleep(random.between(0, session.quick ? 1000 : LONGEST_ROUND_MS))]);
      killed.abort();
      const killedAt = now();
      const orphans = await killEngine(stage, freeze);
      const written = await writing;
      const unreadable = unreadableFiles(stage.data);

      await stage.watch();
      const startedAt = now();
      stage.start();
      const [, left] = await Promise.all([stage.engine.address(), leftBehind(orphans)]);
      const { frames, lost } = await stage.seenWhen('packets', (seen) => seen.frames.length > 0);
      values = await Promise.all(accounts.map(([, account]) => account.read()));
      const restored = await colour();
      const warnings = await stage.newWarnings();

      for (const [index, [name]] of accounts.entries()) {
        const kept = written[index]!.allowed.includes(values[index]!);
        findings.lose('acknowledged changes', kept ? 0 : 1);
        findings.check(`No acknowledged change is lost: ${name}`, kept);
        edits += written[index]!.acknowledged;
      }
      // A set-up write takes the live state to the disk with it.
      const isControlSaved = written.some(
        ({ acknowledged }, index) => acknowledged > 0 && accounts[index]![0] === 'cue',
      );
      if (isControlSaved)
        findings.check('A live control from before those changes is kept', restored[2] === blue);
      findings.check(
        `Every file can be read${unreadable.length > 0 ? ` (${unreadable.join(', ')})` : ''}`,
        unreadable.length === 0,
      );
      findings.check(
        `The restart warns of nothing${warnings[0] ? ` (${warnings[0]})` : ''}`,
        warnings.length === 0,
      );
      findings.check(
        'The first packet, and each after it, shows the stored look',
        frames.every(shows(restored)),
      );
      findings.check(
        `No child process is left behind${left.length > 0 ? ` (${left.join(', ')})` : ''}`,
        left.length === 0,
      );
      findings.saw({ longestGapMs: (frames[0]!.time - killedAt) * 1000, lost });
      restarts.push(frames[0]!.time - startedAt);
      children += orphans.length;
    }
    findings.figure('Kills', restarts.length);
    findings.figure('Acknowledged edits', edits);
    findings.figure('Child processes at those moments', children);
    findings.figure('Start to the look, median', percentile(restarts, 0.5), 's');
    findings.figure('Start to the look, longest', Math.max(...restarts), 's');
    findings.checkTiming(
      `The look is back within ${MOST_RESTART_SECONDS} s`,
      Math.max(...restarts) < MOST_RESTART_SECONDS,
    );
  },
};
