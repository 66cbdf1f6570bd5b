import { availableParallelism } from 'node:os';
import type { Size } from '../../../engine/plan/plan.ts';

/** The first draw covers about this many pixels, and each further one so many times more. */
const FIRST_PIXELS = 1024;
const GROWTH = 4;
/** Two draws that differ by this much tell the cost of a pixel apart from the cost of a call. */
const TELLING_MS = 10;
/** llvmpipe gains little from more than 16. */
export const CORES = Math.min(16, availableParallelism());

/** Wall time would count whatever else the machine is doing, so software rendering is judged by processor time. */
export function stopwatch(isSoftware: boolean, draw: () => void): number {
  const [started, used] = [performance.now(), process.cpuUsage()];
  draw();
  const { user, system } = process.cpuUsage(used);
  const onAllCores = (user + system) / 1000 / CORES;
  return Math.min(performance.now() - started, isSoftware ? onAllCores : Infinity);
}

/**
 * What a whole frame of `pixels` costs, in ms, from draws of as small a share of it as settles the matter. A
 * result under `limit` may be too high, since it counts the fixed cost of a draw many times over.
 */
export function frameCost(timeShare: (share: number) => number, pixels: number, limit: number): number {
  let earlier: { share: number; ms: number } | undefined;
  for (let share = Math.min(1, FIRST_PIXELS / pixels); ; share = Math.min(1, share * GROWTH)) {
    // The first draw at a new size may compile.
    let ms = timeShare(share);
    if (ms / share > limit) ms = Math.min(ms, timeShare(share));
    if (ms / share > limit && ms < limit) ms = Math.min(ms, timeShare(share));
    if (ms / share <= limit || share === 1) return ms / share;
    if (earlier && ms - earlier.ms > TELLING_MS)
      return ms + ((ms - earlier.ms) * (1 - share)) / (share - earlier.share);
    if (ms > limit) return ms / share;
    earlier = { share, ms };
  }
}

/** About that share of the area. Odd sides spare llvmpipe from compiling again for powers of two. */
export function shareOf({ width, height }: Size, share: number): Size {
  const area = width * height * share;
  const rows = Math.max(1, Math.floor(height * Math.sqrt(share))) | 1;
  return share === 1 ? { width, height } : { width: Math.ceil(area / rows) | 1, height: rows };
}
