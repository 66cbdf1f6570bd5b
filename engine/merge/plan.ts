import type { Fade } from '../fades/curves.ts';
import type { FixtureModulationPlan } from '../modulation/fixture-plan.ts';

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
  /** The test pattern, then the overrides. The master dimmer leaves them alone. */
  overlays: Overlay[];
  /** Overridden channels that no fixture owns. For all we know they are dimmers, so a blackout zeroes them. */
  strays: Int32Array;
  budgets: BudgetPlan[];
}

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
