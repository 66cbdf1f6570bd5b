import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isMainThread } from 'node:worker_threads';

/** Three rigs of a million LEDs, or thirty of 100,000. */
const MOST_FRAME_BYTES = 32 * 1024 * 1024;
/** Less than this is not worth a collection's pause. */
const FEWEST_FRAME_BYTES = 4 * 1024 * 1024;
/** A run of edits counts as over after this long. */
export const QUIET_SECONDS = 2;
/** A heap past this is collected in the background, and less often by the factor below. */
const LARGE_HEAP_BYTES = 64 * 1024 * 1024;
const RARER = 5;
/** Twice what V8 lets unshared buffers grow by before it starts to collect. */
const BALLAST_BYTES = 128 * 1024 * 1024;

let frameBytes = 0;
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
  const patience = isHeapLarge() ? RARER : 1;
  quiet = setTimeout(releaseTheRest, patience * QUIET_SECONDS * 1000).unref();
  if (frameBytes >= patience * MOST_FRAME_BYTES) collect();
}

/** A thread whose timers never run calls this itself, when its rig has stayed for `QUIET_SECONDS`. */
export function releaseTheRest(): void {
  if (frameBytes >= FEWEST_FRAME_BYTES) collect();
  if (isBloated && !isHeapLarge()) collect({ type: 'major', execution: 'sync', flavor: 'last-resort' });
  isBloated = false;
}

const isHeapLarge = () => getHeapStatistics().used_heap_size > LARGE_HEAP_BYTES;

function collect(...options: [object?]): void {
  frameBytes = 0;
  // A forced collection stops the thread throughout, and one that V8 starts itself does not. The pages stay untouched.
  if (isHeapLarge()) return void new ArrayBuffer(BALLAST_BYTES);
  if (!collector) {
    setFlagsFromString('--expose-gc');
    collector = runInNewContext('gc') as NonNullable<typeof collector>;
  }
  // Even an undefined argument would make it collect only what is young.
  collector(...options);
}
