import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { now } from '../../../workers/shared/clock.ts';
import { Engine } from '../../ledloom/engine.ts';
import { receiveUntil } from '../../paced-run.ts';
import { Receiver } from '../../receiver/handle.ts';
import type { Row, Scenario, Session } from '../../scenario.ts';
import { percentile } from '../../statistics.ts';
import { buildVenue, UNIVERSES_EACH } from './build.ts';
import { timeCommands } from './commands.ts';
import { Inventor } from './invent.ts';
import { LARGE, type Size, SMALL, USUAL } from './sizes.ts';
import { TimedEngine, type Timing } from './stopwatch.ts';
import { callsThrough } from './surfaces.ts';
import { CLI_TOURS, LEFT_OUT, TOURS } from './tours/all.ts';

const SEED = 9;
const WORST_FEW = 3;
const TOURS_BY_SURFACE = [
  ['REST', TOURS],
  ['WebSocket', TOURS],
  ['MCP', TOURS],
  ['CLI', CLI_TOURS],
] as const;

/** Every operation through every surface, on a small show and a very large one. Each call is made once, cold. */
export const wide: Scenario = async (session) => {
  const rows: Row[] = [];
  const shows = [];
  for (const size of [SMALL, session.quick ? USUAL : LARGE]) {
    const { timings, startMs } = await measure(session, size);
    const figures = [
      ...TOURS_BY_SURFACE.flatMap(([surface]) => summarise(surface, timings)),
      ...timings
        .filter(({ surface }) => surface === 'Commands')
        .map(({ work, ms }) => ({ work, unit: 'ms', ledloom: ms, target: { under: 3000 } })),
      { work: 'start to first packet', unit: 'ms', ledloom: startMs, target: { under: 1500 } },
    ];
    rows.push(...figures.map((row) => ({ ...row, work: `${size.name}: ${row.work}` })));
    shows.push({ size, startMs, timings });
  }
  return { rows, details: { leftOut: LEFT_OUT, shows } };
};

async function measure(session: Session, size: Size) {
  await using receiver = new Receiver();
  await using engine = new TimedEngine(mkdtempSync(join(session.folder, 'engine-')), session.software);
  session.renderer = (await engine.status()).renderer;
  const invent = new Inventor(SEED);
  const venue = await buildVenue(engine, size, invent, await receiver.call('port'));
  for (const [surface, tours] of TOURS_BY_SURFACE) {
    const call = await callsThrough(engine, surface);
    for (const tour of tours) await tour(call, venue, invent);
  }
  await timeCommands(engine, venue, invent);

  await engine[Symbol.asyncDispose]();
  await receiver.call('begin', { universes: size.outputs * UNIVERSES_EACH });
  const start = now();
  await using again = new Engine(engine.folder, [], engine.serveOptions);
  const { frames } = await again.whileAlive(receiveUntil(receiver, (seen) => seen.frames.length > 0));
  return { timings: engine.timings, startMs: (frames[0]!.time - start) * 1000 };
}

function summarise(surface: string, all: Timing[]): Row[] {
  const timings = all.filter((timing) => timing.surface === surface);
  const worst = (figure: 'ms' | 'blockMs', what: string, under: number) =>
    timings
      .toSorted((a, b) => b[figure] - a[figure])
      .slice(0, WORST_FEW)
      .map((timing) => ({
        work: `${surface}, ${what} ${timing.work}`,
        unit: 'ms',
        ledloom: timing[figure],
        target: { under },
      }));
  const times = timings.map(({ ms }) => ms);
  return [
    {
      work: `${surface}, median of ${timings.length} calls`,
      unit: 'ms',
      ledloom: percentile(times, 0.5),
      target: { under: surface === 'CLI' ? 300 : 50 },
    },
    ...worst('ms', 'slowest:', 2000),
    ...worst('blockMs', 'main thread blocked by', 50),
    {
      work: `${surface}, repeated meanwhile`,
      unit: 'frames',
      ledloom: timings.reduce((sum, { repeated }) => sum + repeated, 0),
      target: { atMost: 0 },
    },
  ];
}
