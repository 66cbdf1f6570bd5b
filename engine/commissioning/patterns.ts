import { rgbOf } from '../merge/control-values.ts';
import type { PlacedRig } from '../merge/placed-rig.ts';
import { stepAt, type Overlay } from '../merge/plan.ts';
import { hasUniverses, universeOf } from '../rig/addressing.ts';
import type { MappedFixture } from '../rig/channel-map.ts';
import { byUniverse } from '../rig/channels.ts';
import { endOfTest, testedFixtures } from './running-test.ts';
import type { RunningTest } from './schema.ts';
import { Strokes, type Dab } from './strokes.ts';

const BLACK = [0, 0, 0];
const WHITE = [1, 1, 1];
const PRIMARIES = ['red', 'lime', 'blue'].map(rgbOf);
const UNIVERSE_COLORS = [...PRIMARIES, ...['yellow', 'cyan', 'magenta'].map(rgbOf)];
/** Identify pulses down to this and not to black, so that no photo or preview misses it. */
const PULSE_LOW = 0.25;
/** One red, two green and three blue. */
const COUNTED_PIXELS = 6;

interface Context {
  test: RunningTest;
  rgb: number[];
  mapped: MappedFixture;
  /** How many of the test's pixels come before this fixture's. */
  before: number;
  outputIndex: number;
}

const PATTERNS: Record<RunningTest['pattern'], (context: Context) => Dab[]> = {
  solid: ({ rgb }) => [{ rgb }],

  identify({ test: { pixel }, rgb, before }) {
    const range = pixel === undefined ? {} : { from: pixel - 1 - before, to: pixel - before };
    return [
      { rgb, ...range, step: 0 },
      { rgb, ...range, step: 1, gain: PULSE_LOW },
    ];
  },

  walk: ({ rgb, before }) => [{ rgb, step: before, walks: true }],

  'color-order'({ mapped: { mounted } }) {
    if (mounted.pixelCount < COUNTED_PIXELS) return PRIMARIES.map((rgb, step) => ({ rgb, step }));
    const colors = mounted.personality.emitters[0]!.extractsWhite ? [...PRIMARIES, WHITE] : PRIMARIES;
    return colors.map((rgb, index) => ({ rgb, from: triangle(index), to: triangle(index + 1) }));
  },

  universes({ mapped: { runs, output }, outputIndex }) {
    const colorOf = (number: number) => UNIVERSE_COLORS[number % UNIVERSE_COLORS.length]!;
    if (!hasUniverses(output!)) return [{ rgb: colorOf(outputIndex) }];
    const parts = runs.flatMap((run) => [...byUniverse(run)]);
    return parts.map(({ channel, from, to }) => ({ rgb: colorOf(universeOf(channel)), from, to }));
  },
};

const triangle = (count: number) => (count * (count + 1)) / 2;

export interface PlacedTest {
  overlay: Overlay;
  /** In wire order. */
  fixtures: MappedFixture[];
}

export function placeTest(placed: PlacedRig, test: RunningTest): PlacedTest {
  const outputIndices = new Map(placed.rig.outputs.map((output, index) => [output, index]));
  const outputIndexOf = ({ output }: MappedFixture) => outputIndices.get(output!)!;
  const fixtures = placed
    .patched(testedFixtures(placed.rig, test))
    .sort((a, b) => outputIndexOf(a) - outputIndexOf(b) || a.runs[0]!.start - b.runs[0]!.start);

  const [blank, lit] = [new Strokes(placed, 0), new Strokes(placed, test.brightness)];
  const rgb = rgbOf(test.color);
  let pixels = 0;
  for (const mapped of fixtures) {
    blank.paint(mapped, { rgb: BLACK });
    const context = { test, rgb, mapped, before: pixels, outputIndex: outputIndexOf(mapped) };
    for (const dab of PATTERNS[test.pattern](context)) lit.paint(mapped, dab);
    pixels += mapped.mounted.pixelCount;
  }
  const overlay = { ...timingOf(test, pixels), until: endOfTest(test), blank: blank.table, lit: lit.table };
  return { overlay, fixtures };
}

function timingOf({ pattern, startedAt, pixel = 1, pixelsPerSecond }: RunningTest, pixels: number) {
  if (pattern === 'identify') return { start: startedAt, steps: 2, stepSeconds: 0.5 };
  if (pattern !== 'walk') return { start: startedAt, steps: PRIMARIES.length, stepSeconds: 1 };
  return {
    start: startedAt - (pixel - 1) / pixelsPerSecond,
    steps: Math.max(1, pixels),
    stepSeconds: 1 / pixelsPerSecond,
  };
}

/** Where a walk is. */
export function litPixel({ overlay, fixtures }: PlacedTest, time: number) {
  let pixel = stepAt(overlay, time);
  for (const { mounted } of fixtures) {
    if (pixel < mounted.pixelCount) return { fixture: mounted.fixture.name, pixel: pixel + 1 };
    pixel -= mounted.pixelCount;
  }
  return undefined;
}
