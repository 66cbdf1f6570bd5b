import { fixturesOf } from '../direct/targets.ts';
import { memoize } from '../memoize.ts';
import { carriesBrightness, dimmerExponent, widen } from '../merge/control-values.ts';
import { livingRuns, type PlacedRig } from '../merge/placed-rig.ts';
import { isPlainLoad, LOAD, READING, type BudgetPlan } from '../merge/plan.ts';
import type { MappedFixture } from '../rig/channel-map.ts';
import { totalLoad } from './measure.ts';
import type { PowerBudget, PowerReading } from './schema.ts';

export interface PlacedBudget {
  budget: PowerBudget;
  plan: BudgetPlan;
  leds: number;
  outputs: Set<string>;
}

/** Members that have since been deleted feed nothing. */
function fixturesFed(placed: PlacedRig, { outputs, fixtures, groups, tags }: PowerBudget): MappedFixture[] {
  const { map, rig } = placed;
  const targets = [...groups.map((id) => ({ group: id })), ...tags.map((tag) => ({ tag }))];
  const named = [...fixtures.map((id) => ({ id })), ...targets.flatMap((target) => fixturesOf(rig, target))];
  const fed = new Set(placed.patched(named));
  for (const id of outputs) for (const run of map.outputs.get(id) ?? []) fed.add(map.fixtures[run.fixture]!);
  return [...fed];
}

export function placeBudgets(placed: PlacedRig): PlacedBudget[] {
  const fedBefore = new Set<MappedFixture>();
  return placed.rig.powerBudgets.map((budget) => {
    const fed = fixturesFed(placed, budget);
    const overlaps = fed.some((mapped) => fedBefore.has(mapped));
    const rows: number[] = [];
    for (const mapped of fed) {
      fedBefore.add(mapped);
      addLoads(rows, placed, mapped);
    }
    const leds = fed.reduce((sum, { mounted }) => sum + mounted.pixelCount, 0);
    const most = Math.max(0, budget.maxAmps - idleAmps(budget, leds)) / ampsPerLevel(budget);
    const reading = new Float64Array(new SharedArrayBuffer(READING.width * Float64Array.BYTES_PER_ELEMENT));
    reading[READING.scale] = 1;
    // A supply of exactly the right size must not limit over a rounding error.
    const plan = { most: most + 1e-6, loads: Float64Array.from(rows), overlaps, reading };
    return { budget, plan, leds, outputs: new Set(fed.map(({ output }) => output!.id)) };
  });
}

function addLoads(rows: number[], placed: PlacedRig, mapped: MappedFixture): void {
  const { mounted } = mapped;
  const { controls, channels, shuffle } = mounted.personality;
  if (shuffle) {
    // Every byte of a plain pixel draws alike, so neighbouring runs join into one row that is summed by words.
    for (const run of livingRuns(mapped, 0)) {
      const offset = placed.offsetOf(mapped, run);
      const count = run.count * channels.length;
      const last = rows.length - LOAD.width;
      const follows = last >= 0 && rows[last + LOAD.offset]! + rows[last + LOAD.count]! === offset;
      if (follows && isPlainLoad(rows, last) && rows[last + LOAD.exponent] === mounted.gamma)
        rows[last + LOAD.count]! += count;
      else rows.push(offset, count, 1, 0, 0, 255, mounted.gamma);
    }
    return;
  }
  for (const control of controls) {
    // Filters take light away, and no current.
    if (control.kind === 'subtractive' || !carriesBrightness(mounted.personality, control)) continue;
    const { coarse, fine = coarse, range: [low, high] = [0, 255] } = control;
    for (const run of livingRuns(mapped, coarse)) {
      rows.push(placed.offsetOf(mapped, run) + coarse, run.count, channels.length, fine - coarse);
      rows.push(widen(control, low), widen(control, high), dimmerExponent(mounted, control));
    }
  }
}

type Draw = Pick<PowerBudget, 'milliampsPerChannel' | 'idleMilliampsPerLed'>;

const idleAmps = (draw: Draw, leds: number) => (leds * draw.idleMilliampsPerLed) / 1000;
const ampsPerLevel = (draw: Draw) => draw.milliampsPerChannel / 1000 / 255;
const ampsOf = (draw: Draw, leds: number, levels: number) =>
  Math.round((idleAmps(draw, leds) + levels * ampsPerLevel(draw)) * 1000) / 1000;

const loadsByOutput = memoize((placed: PlacedRig) =>
  placed.rig.outputs.map(({ id, name }) => {
    const fed = [...new Set(placed.map.outputs.get(id)!.map(({ fixture }) => placed.map.fixtures[fixture]!))];
    const rows: number[] = [];
    let [leds, full] = [0, 0];
    for (const mapped of fed) {
      addLoads(rows, placed, mapped);
      leds += mapped.mounted.pixelCount;
    }
    for (let row = 0; row < rows.length; row += LOAD.width) full += 255 * rows[row + LOAD.count]!;
    return { id, name, leds, full, loads: Float64Array.from(rows) };
  }),
);

/** What each output draws in the frame `bytes`, and with every channel at full. */
export function estimateOutputs(placed: PlacedRig, bytes: Uint8Array, draw: Draw) {
  function sum(from: number, to: number): number {
    let total = 0;
    for (let at = from; at < to; at++) total += bytes[at]!;
    return total;
  }
  return loadsByOutput(placed).map(({ full, loads, ...output }) => ({
    ...output,
    amps: ampsOf(draw, output.leds, totalLoad(loads, { bytes, sum })),
    fullAmps: ampsOf(draw, output.leds, full),
  }));
}

export function readingOf({ budget, plan: { reading }, leds }: PlacedBudget): PowerReading {
  const amps = (levels: number) => ampsOf(budget, leds, levels);
  const scale = reading[READING.scale]!;
  return {
    wantedAmps: amps(reading[READING.wanted]!),
    amps: amps(reading[READING.sent]!),
    limiting: scale < 1,
    scale,
  };
}

/** The names of those that dimmed the last frame. */
export function limitingBudgets(budgets: readonly PlacedBudget[]): string[] {
  return budgets.filter((placed) => readingOf(placed).limiting).map(({ budget }) => budget.name);
}
