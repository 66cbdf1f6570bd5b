import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isMainThread } from 'node:worker_threads';

/** Three rigs of a million LEDs, or thirty of 100,000. */
const MOST_FRAME_BYTES = 32 * 1024 * 1024;
/** Less than this is not worth a collection's pause. */
const FEWEST_FRAME_BYTES = 4 * 1024 * 1024;
/** A run of edits counts as over after this long. */
export const QUIET_SECONDS = 2;
/** A very large show's heap takes 300 ms to collect. Past this, it is done less often by the factor below. */
const LARGE_HEAP_BYTES = 100 * 1024 * 1024;
const RARER = 5;

let frameBytes = 0;
let patience = 1;
/** Reading large edits grows the main thread's heap, and V8 would keep that room for half a minute. */
let isBloated = false;
let quiet: NodeJS.Timeout | undefined;
let collector: ((options?: object) => void) | undefined;

/**
 * Each thread calls this once it has moved on to a new rig. Shared memory is freed only once every thread has
 * collected its garbage, and V8 does not count it as a reason to, so each edit of a rig would keep the last one's.
 */
export function releaseOldRigs(frames: ArrayBufferLike): void {
  frameBytes += frames.byteLength;
  isBloated ||= isMainThread && frameBytes >= FEWEST_FRAME_BYTES;
  clearTimeout(quiet);
  quiet = setTimeout(releaseTheRest, patience * QUIET_SECONDS * 1000).unref();
  if (frameBytes >= patience * MOST_FRAME_BYTES) collect();
}

/** A thread whose timers never run calls this itself, when its rig has stayed for `QUIET_SECONDS`. */
export function releaseTheRest(): void {
  if (frameBytes >= FEWEST_FRAME_BYTES) collect();
  if (isBloated && patience === 1) collect({ type: 'major', execution: 'sync', flavor: 'last-resort' });
  isBloated = false;
}

function collect(...options: [object?]): void {
  frameBytes = 0;
  if (!collector) {
    setFlagsFromString('--expose-gc');
    collector = runInNewContext('gc') as NonNullable<typeof collector>;
  }
  // Even an undefined argument would make it collect only what is young.
  collector(...options);
  patience = getHeapStatistics().used_heap_size > LARGE_HEAP_BYTES ? RARER : 1;
}
