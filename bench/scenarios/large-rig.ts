import { setTimeout as sleep } from 'node:timers/promises';
import type { Engine } from '../ledloom/engine.ts';
import { withLedloom } from '../ledloom/start.ts';
import { receiveUntil } from '../paced-run.ts';
import { treeUsage } from '../process-tree.ts';
import { Receiver } from '../receiver/handle.ts';
import type { Row, Scenario, Session } from '../scenario.ts';
import { percentile } from '../statistics.ts';
import { LEDS_PER_UNIVERSE, scatteredOverFullHd } from '../workload.ts';

const MILLION = 1_000_000;
/** Long enough for a new rig's first frames, and for any that it holds up. */
const AFTERMATH_MS = 500;
const EDIT_GAP_MS = 100;

interface Shape {
  name: string;
  fixtures: number;
  pixels: number;
  points: boolean;
}

const SHAPES: Shape[] = [
  { name: '10,000 strips', fixtures: 10_000, pixels: MILLION, points: false },
  { name: 'One grid', fixtures: 1, pixels: MILLION, points: false },
  { name: '10,000 point lists', fixtures: 10_000, pixels: MILLION, points: true },
];

export const largeRig: Scenario = async (session) => {
  const runs = [];
  for (const shape of SHAPES) runs.push({ ...shape, ...(await createAndEdit(session, shape)) });
  const rows = runs.flatMap(({ name, createMs, litMs, repeated, editMs }): Row[] => {
    const row = (what: string, unit: string, ledloom: number, target: Row['target']) => {
      return { work: `${name}, 1,000,000 pixels: ${what}`, unit, ledloom, target };
    };
    return [
      row('creating', 'ms', createMs, { under: 2000 }),
      row('on the wire', 'ms', litMs, { under: 2000 }),
      row('repeated while creating', 'frames', repeated, { atMost: 2 }),
      row('moving one fixture, median', 'ms', percentile(editMs, 0.5), { under: 100 }),
    ];
  });

  const whole = runs.at(-1)!;
  const quarter = await createAndEdit(session, {
    ...whole,
    fixtures: whole.fixtures / 4,
    pixels: MILLION / 4,
  });
  for (const [figure, what] of [
    ['createMs', 'time to create'],
    ['addedMb', 'memory added'],
  ] as const) {
    const work = `4 times the point lists: ${what}`;
    rows.push({
      work,
      unit: 'times',
      ledloom: whole[figure] / quarter[figure],
      target: { under: 5 },
    });
  }
  return { rows, details: { runs, quarter } };
};

/** A small rig plays meanwhile, with a look that is light enough to keep up with the large one. */
function createAndEdit(session: Session, shape: Shape) {
  const workload = { ...scatteredOverFullHd(LEDS_PER_UNIVERSE), effects: [] };
  return withLedloom(session, workload, async ({ player: engine }) => {
    await using receiver = new Receiver();
    const port = await receiver.call('port');
    await receiver.call('begin', { universes: shape.fixtures + Math.ceil(shape.pixels / LEDS_PER_UNIVERSE) });
    const output = { name: 'Large', protocol: 'artnet', host: '127.0.0.1', port };
    const { id } = await engine.call<{ id: string }>('POST', '/dmx-outputs', output);
    await engine.activate('/sources/sweep');
    await engine.play();
    await engine.settledPreview();
    const request = JSON.stringify({ fixtures: fixturesOf(shape, id) });

    const before = { ...(await engine.counts()), ...treeUsage(engine.pid), time: performance.now() };
    const { fixtures } = await engine.call<{ fixtures: { id: string }[] }>('POST', '/fixtures', request);
    const createMs = performance.now() - before.time;
    await receiveUntil(receiver, ({ frames }) => frames.length > 0);
    const litMs = performance.now() - before.time;
    await sleep(AFTERMATH_MS);
    const repeated = (await engine.counts()).repeated - before.repeated;
    const addedMb = treeUsage(engine.pid).residentMb - before.residentMb;
    const editMs = await moveAbout(engine, fixtures[0]!.id, session.quick ? 9 : 60);
    return {
      createMs,
      litMs,
      repeated,
      addedMb,
      editMs,
      residentMbAfterEdits: treeUsage(engine.pid).residentMb,
    };
  });
}

async function moveAbout(engine: Engine, id: string, moves: number): Promise<number[]> {
  const times = [];
  for (let move = 1; move <= moves; move++) {
    const start = performance.now();
    await engine.call('PATCH', `/fixtures/${id}`, { region: { x: move / 200, width: 0.5 } });
    times.push(performance.now() - start);
    await sleep(EDIT_GAP_MS);
  }
  return times;
}

/** Each fixture follows the last on the wire, and lies on a row of its own. */
function fixturesOf({ fixtures, pixels, points }: Shape, output: string): object[] {
  const count = pixels / fixtures;
  return Array.from({ length: fixtures }, (_, index) => {
    const y = (index + 0.5) / fixtures;
    const layout = points
      ? { kind: 'points', points: Array.from({ length: count }, (_, led) => [(led + 0.5) / count, y]) }
      : fixtures > 1
        ? { kind: 'strip', count, from: [0, y], to: [1, y] }
        : { kind: 'grid', columns: Math.sqrt(count), rows: Math.sqrt(count), wiring: 'serpentine' };
    const first = index * count;
    const patch = {
      output,
      universe: Math.floor(first / LEDS_PER_UNIVERSE),
      address: 1 + 3 * (first % LEDS_PER_UNIVERSE),
    };
    return { name: `Fixture ${index + 1}`, type: 'generic/rgb-pixel', layout, patch };
  });
}
