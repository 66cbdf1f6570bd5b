// Each thread's performance.now() has its own origin; hrtime is common to all but allocates.
const readOrigin = () => Number(process.hrtime.bigint()) / 1e9 - performance.now() / 1000;
// A stall between the two readings makes one too early, and would leave this thread's clock behind for good.
const origin = Math.max(...Array.from({ length: 16 }, readOrigin));

/** The engine's clock: monotonic seconds, the same in every thread. */
export function now(): number {
  return origin + performance.now() / 1000;
}
