import { PlacedRig } from '../../../engine/merge/placed-rig.ts';
import { sentColorReader } from '../../../engine/merge/sent-colors.ts';
import { addressOf } from '../../../engine/rig/addressing.ts';
import type { MappedFixture } from '../../../engine/rig/channel-map.ts';
import { byUniverse } from '../../../engine/rig/channels.ts';
import { canvasPositions } from '../../../engine/rig/positions.ts';
import type { Rig } from '../../../engine/rig/schema.ts';
import { figuresOf } from '../figures.ts';
import { encodePng } from '../png.ts';
import { drawSketch, type DrawOptions } from './draw.ts';
import type { Label, Sketch } from './sketch.ts';

const LONGEST_NAME = 24;
const MOST_NAMED = 100;
const MOST_UNIVERSES = 32;

export interface RigViewJob extends DrawOptions {
  rig: Rig;
  tables: PlacedRig['tables'];
  /** Every channel, in the order of `ChannelSpace`. */
  bytes: Uint8Array;
  addresses: boolean;
}

/** The figures are those of the LEDs, and not of the drawing. */
export function drawRig({ rig, tables, bytes, addresses, ...options }: RigViewJob) {
  const sketch = sketchOf(new PlacedRig(rig, tables), bytes, addresses);
  const picture = drawSketch(sketch, options);
  const leds = { width: sketch.colors.length / 4, height: 1, pixels: sketch.colors };
  return { png: encodePng({ picture, width: picture.width }), ...figuresOf([leds]) };
}

function sketchOf(placed: PlacedRig, bytes: Uint8Array, addresses: boolean): Sketch {
  const { canvas } = placed.rig;
  const total = placed.map.fixtures.reduce((sum, { mounted }) => sum + mounted.pixelCount, 0);
  const positions = new Float32Array(2 * total);
  // An empty rig counts as one dark LED in the figures.
  const colors = new Uint8Array(4 * Math.max(1, total));
  sentColorReader(placed)(bytes, colors);
  const [starts, universes]: [Label[], Label[]] = [[], []];
  let end = 0;
  const chains = placed.map.fixtures.map((mapped) => {
    const first = end;
    end += mapped.mounted.pixelCount;
    positions.set(canvasPositions(mapped.mounted, canvas), 2 * first);
    const [start, ...later] = addresses ? labelsOf(placed, mapped, first) : [];
    if (start) starts.push(start);
    for (const label of later) universes.push(label);
    return { first, count: end - first, patched: mapped.output !== undefined };
  });
  return {
    canvas,
    positions,
    colors,
    chains,
    labels: [...thinned(starts, MOST_NAMED), ...thinned(universes, MOST_UNIVERSES)],
    addresses: starts.length + universes.length,
  };
}

/** Every so-many-th, so that a large rig is labelled all over and can still be seen. */
function thinned(labels: Label[], most: number): Label[] {
  const every = Math.ceil(labels.length / most);
  return labels.filter((_, index) => index % every === 0);
}

/** The fixture's name and address, then the first pixel of each further universe. */
function labelsOf({ rig }: PlacedRig, { mounted, output, runs }: MappedFixture, first: number): Label[] {
  const name = mounted.fixture.name.replace(/\s+/g, ' ');
  const short = name.length > LONGEST_NAME ? `${name.slice(0, LONGEST_NAME - 1)}…` : name;
  if (!output) return [{ led: first, text: `${short}: unpatched` }];
  const where = rig.outputs.length > 1 ? `${output.name.slice(0, LONGEST_NAME)} ` : '';
  const labels: Label[] = [];
  let lastUniverse: number | undefined;
  for (const { channel, from } of runs.flatMap((run) => [...byUniverse(run)])) {
    const { universe, address } = addressOf(channel, output);
    const text = universe === undefined ? `${address}` : `${universe}/${address}`;
    if (labels.length === 0) labels.push({ led: first, text: `${short}: ${where}${text}` });
    else if (universe !== lastUniverse) labels.push({ led: first + from, text });
    lastUniverse = universe;
  }
  return labels;
}
