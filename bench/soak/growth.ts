import { percentile } from '../statistics.ts';

/**
 * How far evenly spaced samples still rise once the first half has filled the caches. It compares the low
 * water of the last two quarters, since garbage comes and goes above that and a leak lifts it.
 */
export function lateGrowth(samples: number[]): number {
  const quarter = Math.floor(samples.length / 4);
  const lowWater = (some: number[]) => percentile(some, 0.25);
  return lowWater(samples.slice(-quarter)) - lowWater(samples.slice(-2 * quarter, -quarter));
}
