import { MAX_PAGE_ITEMS } from '../../api/contract/list.ts';
import { VERSION } from '../../engine/package.ts';
import type { Size } from '../../engine/plan/plan.ts';
import { Refusal } from '../../engine/refusal.ts';
import { MAX_LEDS } from '../../engine/rig/led-table.ts';
import { describeMachine } from '../machine.ts';
import { Rehearsal } from './rehearsal.ts';
import { heaviestOf, holds, type Result, type Trial } from './result.ts';

const SAMPLED_CUES = 12;
const SMALLEST_WALL = 62_500;
const HALVINGS = 2;

export interface Options {
  data: string;
  /** Empty, and the caller's to remove. */
  folder: string;
  /** By default a sample of the show's, or if it has none the live look. */
  cues?: number[];
  seconds: number;
  headroom: boolean;
  software: boolean;
  onTrial: (name: string) => void;
}

export async function measureShow(options: Options): Promise<Result> {
  const { seconds, onTrial } = options;
  await using rehearsal = new Rehearsal();
  const damage = await rehearsal.start(options.data, options.folder, options.software);
  const leds = await countLeds(rehearsal);
  const numbers = options.cues ?? (await sampleCues(rehearsal));
  const cues = await Promise.all(numbers.map((number) => rehearsal.call('get_cue', { number })));
  const fire = (number: number) => rehearsal.call('go_cue', { number, fadeSeconds: 0, quantize: 'off' });
  const measure = (name: string, count: number) => (onTrial(name), rehearsal.measure(name, count, seconds));

  const looks: Trial[] = [];
  for (const { number, name } of cues) {
    await fire(number);
    looks.push(await measure(`Cue ${number}, ${name}`, leds));
  }
  if (cues.length === 0) {
    if (!(await rehearsal.call('get_live_state')).source)
      throw new Refusal('NOT_FOUND', 'The show has no cue, and nothing is playing.', 'Record a cue first.');
    looks.push(await measure('The live look', leds));
  }
  const { renderer, warnings } = await rehearsal.call('get_status');
  const canvas = await rehearsal.call('get_canvas');

  let walls: Trial[] = [];
  if (options.headroom && looks.every(holds)) {
    const heaviest = cues[looks.indexOf(heaviestOf(looks))];
    if (heaviest) await fire(heaviest.number);
    const grow = await wallGrower(rehearsal, canvas, leds);
    walls = await searchWalls(leds, async (count) =>
      measure(`${count.toLocaleString('en')} LEDs`, await grow(count)),
    );
  }
  const { cpu, cores } = describeMachine();
  return {
    version: 1,
    date: new Date().toISOString(),
    machine: `${cpu}, ${cores} cores, ${renderer}, Node ${process.versions.node}, Ledloom ${VERSION}`,
    fps: canvas.fps,
    looks,
    walls,
    warnings: [...damage, ...warnings.map(({ message }) => message)],
  };
}

async function countLeds(rehearsal: Rehearsal): Promise<number> {
  for (let offset = 0, leds = 0; ; offset += MAX_PAGE_ITEMS) {
    const { items } = await rehearsal.call('list_fixtures', { offset, limit: MAX_PAGE_ITEMS });
    for (const { patch, pixelCount } of items) if (patch) leds += pixelCount;
    if (items.length < MAX_PAGE_ITEMS) return leds;
  }
}

/** Spread evenly from the first to the last. */
async function sampleCues(rehearsal: Rehearsal): Promise<number[]> {
  const { total } = (await rehearsal.call('list_cues', { limit: 1 })).page;
  const count = Math.min(total, SAMPLED_CUES);
  const offsets = Array.from({ length: count }, (_, at) =>
    Math.round((at * (total - 1)) / Math.max(1, count - 1)),
  );
  const pages = await Promise.all(offsets.map((offset) => rehearsal.call('list_cues', { offset, limit: 1 })));
  return pages.map(({ items }) => items[0]!.number);
}

/** Doubles the LEDs until they no longer hold, then closes in. */
export async function searchWalls(own: number, attempt: (leds: number) => Promise<Trial>): Promise<Trial[]> {
  const trials: Trial[] = [];
  let [held, failed] = [own, Infinity];
  async function tryWall(leds: number) {
    const trial = await attempt(leds);
    trials.push(trial);
    if (holds(trial)) held = leds;
    else failed = leds;
  }
  for (let leds = SMALLEST_WALL; leds <= MAX_LEDS && failed === Infinity; leds *= 2)
    if (leds > own) await tryWall(leds);
  for (let left = HALVINGS; left > 0 && failed < Infinity; left--)
    await tryWall(Math.round((held + failed) / 2));
  return trials.sort((a, b) => a.leds - b.leds);
}

/** Adds a grid of RGB LEDs on Art-Net to the rig, and gives each LED a canvas pixel. It returns the LEDs in all. */
async function wallGrower(rehearsal: Rehearsal, canvas: Size, own: number) {
  const port = await rehearsal.wire.call('open', { protocol: 'artnet' });
  const name = `Bench ${port}`;
  const output = await rehearsal.call('create_dmx_output', {
    name,
    protocol: 'artnet',
    host: '127.0.0.1',
    port,
  });
  let wall: string | undefined;
  return async (leds: number) => {
    const columns = Math.ceil(Math.sqrt(((leds - own) * 16) / 9));
    const rows = Math.max(1, Math.floor((leds - own) / columns));
    if (wall) await rehearsal.call('delete_fixture', { id: wall });
    const isLargeEnough = canvas.width * canvas.height >= leds;
    const { width, height } = isLargeEnough ? canvas : { width: columns, height: rows };
    await rehearsal.call('update_canvas', { width, height });
    const patch = { output: output.id, universe: 0 };
    const fixture = {
      name,
      type: 'generic/rgb-pixel',
      layout: { kind: 'grid', columns, rows } as const,
      patch,
    };
    wall = (await rehearsal.call('create_fixtures', { fixtures: [fixture] })).fixtures[0]!.id;
    return own + columns * rows;
  };
}
