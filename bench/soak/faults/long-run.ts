import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../../../workers/shared/clock.ts';
import { processTree, residentMbOf } from '../../process-tree.ts';
import type { Fault } from '../fault.ts';
import { lateGrowth } from '../growth.ts';
import { preloading } from '../preloads/option.ts';
import { randomShow } from '../random-show.ts';
import { Random } from '../random.ts';
import { Stage } from '../stage.ts';

const MINUTES = 30;
const PAUSE_MS = 100;

/** How much each may still rise from the third quarter to the last, in which there are some 2,000 actions. */
const GAUGES = [
  { name: 'Memory', unit: 'MB', mostGrowth: 25, read: residentMbOf },
  // Children come and go, which would hide a leak in their sum.
  {
    name: 'Memory of the largest child',
    unit: 'MB',
    mostGrowth: 25,
    // One that has grown is replaced.
    share: 0.95,
    read: (pid: number) =>
      Math.max(
        0,
        ...processTree(pid)
          .slice(1)
          .map((child) => residentMbOf(child.pid)),
      ),
  },
  {
    name: 'GL objects',
    mostGrowth: 20,
    read: (_pid: number, file: string) => Number(readFileSync(file, 'utf8')),
  },
  { name: 'File handles', mostGrowth: 8, read: (pid: number) => readdirSync(`/proc/${pid}/fd`).length },
  { name: 'Threads', mostGrowth: 4, read: (pid: number) => readdirSync(`/proc/${pid}/task`).length },
  { name: 'Processes', mostGrowth: 3, read: (pid: number) => processTree(pid).length },
];

export const longRun: Fault = {
  title: `${MINUTES} minutes of random cues, edits and clips`,
  async run(session, findings) {
    const { quick, minutes = MINUTES } = session;
    const file = join(session.folder, 'gl-objects');
    writeFileSync(file, '');
    await using stage = await Stage.open(session, { nodeOptions: preloading('gl-objects', file) });
    const { engine } = stage;
    // Each socket that it opens listens for the exit.
    engine.process.setMaxListeners(0);
    const random = new Random(session.seed);
    const actions = await randomShow(stage, random, quick ? 2 : 100);
    const samples = GAUGES.map((): number[] => []);
    const repeatedAtStart = (await engine.counts()).repeated;
    await stage.watch();

    let done = 0;
    const end = now() + minutes * 60;
    // The short form does each action once.
    while (quick ? done < actions.length : now() < end) {
      await engine.whileAlive<unknown>((quick ? actions[done]! : random.pick(actions))());
      if (quick || done % 5 === 0)
        GAUGES.forEach(({ read }, index) => samples[index]!.push(read(engine.pid, file)));
      done++;
      if (!quick) await sleep(random.between(0, 2 * PAUSE_MS));
    }
    const seen = await stage.seen();
    findings.saw(seen);
    findings.figure('Actions', done);
    findings.figure('Frames', seen.frames.length);
    findings.figure('Repeated', (await engine.counts()).repeated - repeatedAtStart);
    for (const [index, { name, unit, share, mostGrowth }] of GAUGES.entries()) {
      const series = (findings.series[name] = samples[index]!);
      findings.figure(`${name} at most`, Math.max(...series), unit);
      findings.check('Every gauge reads', series.at(-1)! > 0);
      // In seconds no cache fills, so nothing can be said of growth.
      if (quick) continue;
      findings.figure(`${name}, late growth`, lateGrowth(series, share), unit);
      findings.check(`Levels off: ${name}`, lateGrowth(series, share) <= mostGrowth);
    }
    const warnings = await stage.newWarnings();
    findings.checkTiming(
      `Nothing is warned of${warnings[0] ? ` (${warnings[0]})` : ''}`,
      warnings.length === 0,
    );
    findings.check('No packet is lost', seen.lost === 0);
  },
};
