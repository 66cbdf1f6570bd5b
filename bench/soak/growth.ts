import { percentile } from '../statistics.ts';

/**
 * How far evenly spaced samples still rise once the first half has filled the caches. It compares the low
 * water of the last two quarters, since garbage comes and goes above that and a leak lifts it. For what is
 * emptied whenever it is full, a higher `share` compares the peaks.
 */
export function lateGrowth(samples: number[], share = 0.25): number {
  const quarter = Math.floor(samples.length / 4);
  const water = (some: number[]) => percentile(some, share);
  return water(samples.slice(-quarter)) - water(samples.slice(-2 * quarter, -quarter));
}
