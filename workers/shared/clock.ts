// Each thread's performance.now() has its own origin; hrtime is common to all but allocates.
const origin = Number(process.hrtime.bigint()) / 1e9 - performance.now() / 1000;

/** The engine's clock: monotonic seconds, the same in every thread. */
export function now(): number {
  return origin + performance.now() / 1000;
}
