import type { Fade } from '../fades/curves.ts';
import type { FixtureModulationPlan } from '../modulation/fixture-plan.ts';
import type { BeatGrid } from '../tempo/beat-grid.ts';
import type { Timing } from '../timelines/position.ts';

/**
 * What the output thread lays over the pixels of one rig, as plain data. Offsets are those of `ChannelSpace`.
 * A table's rows each cover one channel of consecutive units, so a wall costs a few rows a universe.
 */
export interface MergePlan {
  /** By id, the outputs that it touches, and until when. The others never pass through the merge. */
  outputs: Map<string, number>;
  fades: TimedFade[];
  /** Scenes and attributes set by hand: rows of `HOLD`. */
  holds: Float64Array;
  /** What modulators then make of those channels. */
  modulation?: FixtureModulationPlan;
  /** Chases of scenes, then timelines' tracks. What they touch is not among the holds. */
  movers: MoverPlan[];
  /** The test pattern, then the overrides. The master dimmer leaves them alone. */
  overlays: Overlay[];
  /** Overridden channels that no fixture owns. For all we know they are dimmers, so a blackout zeroes them. */
  strays: Int32Array;
  budgets: BudgetPlan[];
}

export type HoldTable = Pick<MergePlan, 'holds' | 'fades'>;

export interface MoverTables {
  /** For the time before it starts. */
  waiting: HoldTable;
  /**
   * A chase has one for each step, whose fades count beats into that step. A track has one for each `exponent`,
   * and its level to that power is how far their fades have come.
   */
  tables: (HoldTable & { exponent: number })[];
}

/** Where a mover stands at any time. A chase's round lasts `beats`, and its steps begin at `starts`. */
export type Motion =
  | { timing: Timing; keys: Float64Array }
  | { grid: BeatGrid; firstBeat: number; beats: number; starts: number[] };

export type MoverPlan = MoverTables & { motion: Motion };

export interface TimedFade extends Fade {
  start: number;
}

/**
 * A held channel is `origin + (pixels − origin) × keep + add × dimmer ** exponent`, where `origin` is its dark
 * value, and `keep` and `add` move along one of the plan's fades. `fine` leads from the coarse byte to the fine
 * one, and is 0 for 8 bits.
 */
// prettier-ignore
export const HOLD = {
  offset: 0, count: 1, stride: 2, fine: 3, origin: 4, exponent: 5,
  fade: 6, fromKeep: 7, fromAdd: 8, toKeep: 9, toAdd: 10, width: 11,
} as const;

/** Bytes that are written as they are. Time runs through `steps` steps, round and round. */
export interface Overlay {
  start: number;
  until: number;
  steps: number;
  stepSeconds: number;
  /** Rows of `STROKE`: those that darken all that it covers, then those that light it. */
  blank: Int32Array;
  lit: Int32Array;
}

/** A stroke shows in its `step`. If it has a `pace`, one unit shows at a time, that many steps after the last. */
export const STROKE = { offset: 0, count: 1, stride: 2, value: 3, step: 4, pace: 5, width: 6 } as const;
export const EVERY_STEP = -1;

export function stepAt({ start, steps, stepSeconds }: Overlay, time: number): number {
  return Math.floor(Math.max(0, time - start) / stepSeconds) % steps;
}

/** Loads are counted in 8-bit levels, so one channel at full is 255. */
export interface BudgetPlan {
  most: number;
  /** Rows of `LOAD`. */
  loads: Float64Array;
  /** An earlier budget feeds some of the same fixtures. */
  overlaps: boolean;
  /** Shared memory, in which the output thread keeps a `READING` of the last frame. */
  reading: Float64Array;
}

/** Channels that draw current, from nothing at `dark` to all at `full`. They follow `dimmer ** exponent`. */
export const LOAD = {
  offset: 0,
  count: 1,
  stride: 2,
  fine: 3,
  dark: 4,
  full: 5,
  exponent: 6,
  width: 7,
} as const;

/** Consecutive bytes that run from 0 to 255. */
export function isPlainLoad(loads: ArrayLike<number>, row: number): boolean {
  return loads[row + LOAD.stride] === 1 && loads[row + LOAD.dark] === 0 && loads[row + LOAD.full] === 255;
}

export const READING = { wanted: 0, sent: 1, scale: 2, width: 3 } as const;
