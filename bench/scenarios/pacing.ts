import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../engine/package.ts';
import { comparedRow, compareWithBaseline } from '../comparison.ts';
import type { Engine } from '../ledloom/engine.ts';
import { runLedloom, withLedloom } from '../ledloom/start.ts';
import { runPaced } from '../paced-run.ts';
import { type Scenario, timingFor } from '../scenario.ts';
import { scatteredOverFullHd } from '../workload.ts';

const BLOCKER = packagePath('dist/bench/ledloom/block-main-thread.js');
const FIGURES = [
  { figure: 'rateErrorPercent', name: 'mean rate error', unit: '%', target: { atMost: 0.01 } },
  { figure: 'p99IntervalErrorMs', name: 'p99 interval error', unit: 'ms', target: { under: 1 } },
] as const;

export const pacing: Scenario = async (session) => {
  const workload = scatteredOverFullHd(100_000);
  const timing = timingFor(session, 30);
  const free = await compareWithBaseline(session, workload, await runLedloom(session, workload, timing));
  const { figures: blocked } = await withLedloom(
    session,
    workload,
    (setup) => runPaced(setup, { ...timing, meanwhile: () => blockMainThread(setup.player) }),
    ['--import', BLOCKER],
  );
  const rows = [
    ...FIGURES.map(({ figure, name, ...row }) =>
      comparedRow(free, figure, { ...row, work: `100,000 LEDs: ${name}` }),
    ),
    ...FIGURES.map(({ figure, name, ...row }) => ({
      ...row,
      work: `With the main thread blocked: ${name}`,
      ledloom: blocked[figure],
      lost: { ledloom: blocked.lost },
    })),
  ];
  return { rows, details: { ...free, blocked } };
};

async function blockMainThread(engine: Engine): Promise<void> {
  const start = performance.now();
  engine.process.kill('SIGUSR2');
  await sleep(100);
  await engine.status();
  if (performance.now() - start < 500)
    throw new Error('The main thread answered while it should be blocked.');
  await sleep(100);
}
