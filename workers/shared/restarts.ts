import { getEnvironmentData, setEnvironmentData } from 'node:worker_threads';
import { RESTARTED_PARTS, type RestartedPart } from '../../engine/restart-schema.ts';

const KEY = 'restart counts';

// Threads inherit the main thread's counts, since some of them restart an ffmpeg of their own.
const counts =
  (getEnvironmentData(KEY) as Int32Array | undefined) ??
  new Int32Array(new SharedArrayBuffer(RESTARTED_PARTS.length * Int32Array.BYTES_PER_ELEMENT));
setEnvironmentData(KEY, counts);

export function countRestart(part: RestartedPart): void {
  Atomics.add(counts, RESTARTED_PARTS.indexOf(part), 1);
}

/** Since the process started. */
export function restartCounts(): Record<RestartedPart, number> {
  const entries = RESTARTED_PARTS.map((part, index) => [part, Atomics.load(counts, index)]);
  return Object.fromEntries(entries) as Record<RestartedPart, number>;
}
