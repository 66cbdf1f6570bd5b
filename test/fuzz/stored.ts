import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { planOf } from '../../engine/plan/plan-of.ts';
import { Playback } from '../../engine/playback/playback.ts';
import { load } from '../../engine/storage/load.ts';
import { temporaryFolder } from '../support/engine.ts';
import { mutateFile } from './mutate.ts';
import type { Dice, Findings } from './runs.ts';

/** Opens and plays a copy of a data folder with one file changed at a time. Gives how many were found damaged. */
export async function damageDocuments(data: string, runs: number, dice: Dice, findings: Findings) {
  const folder = temporaryFolder();
  const names = readdirSync(data, { recursive: true, encoding: 'utf8' })
    .filter((name) => /^[^.].*\.json$/.test(name))
    .sort();
  for (const name of names) cpSync(join(data, name), join(folder, name));
  let damaged = 0;
  for (let run = 0; run < runs; run++) {
    const name = dice.pick([...names, 'live.json', 'rig.json']);
    const original = readFileSync(join(folder, name));
    const bytes = mutateFile(original, dice);
    const input = { name, text: String(bytes) };
    writeFileSync(join(folder, name), bytes);
    const onWarning = (warning) => {
      damaged++;
      findings.checkMessage(warning, input);
    };
    try {
      const { state } = await load(folder, 0, onWarning, {});
      new Playback({ readiness: () => 'ready', onTakeStarted() {} }).advance(planOf(state), 1, new Date(0));
    } catch (error) {
      findings.checkError(error, input);
    }
    writeFileSync(join(folder, name), original);
  }
  rmSync(folder, { recursive: true });
  return damaged;
}
