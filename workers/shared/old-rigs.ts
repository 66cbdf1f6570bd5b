import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { isMainThread } from 'node:worker_threads';

/** Three rigs of a million LEDs, or thirty of 100,000. */
const MOST_FRAME_BYTES = 32 * 1024 * 1024;
/** Less than this is not worth a collection's pause. */
const FEWEST_FRAME_BYTES = 4 * 1024 * 1024;
/** Twice the growth of memory outside its heap at which V8 starts to collect. */
const BALLAST_BYTES = 128 * 1024 * 1024;
/** A run of edits counts as over after this long. */
export const QUIET_SECONDS = 2;
const LULL_SECONDS = 5;

let frameBytes = 0;
let quiet: NodeJS.Timeout | undefined;
let lull: NodeJS.Timeout | undefined;
let collect: (() => void) | undefined;

/**
 * Each thread calls this once it has moved on to a new rig. Shared memory is freed only once every thread has
 * collected its garbage, and V8 does not count it as a reason to, so each edit of a rig would keep the last one's.
 */
export function releaseOldRigs(frames: ArrayBufferLike): void {
  frameBytes += frames.byteLength;
  quiet = quiet?.refresh() ?? setTimeout(releaseTheRest, QUIET_SECONDS * 1000).unref();
  if (frameBytes >= MOST_FRAME_BYTES) releaseTheRest();
}

/** A thread whose timers never run calls this itself, when its rig has stayed for `QUIET_SECONDS`. */
export function releaseTheRest(): void {
  if (frameBytes < FEWEST_FRAME_BYTES) return;
  frameBytes = 0;
  if (isMainThread) {
    collectInSteps();
    // The edit has grown V8's young generation by up to 64 MB, which only a collection in a lull gives back.
    lull = lull?.refresh() ?? setTimeout(collectInSteps, LULL_SECONDS * 1000).unref();
    return;
  }
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
}

/** A large show's heap takes 300 ms to collect in one go. The ballast is never touched, and so takes no memory. */
function collectInSteps(): void {
  Buffer.allocUnsafeSlow(BALLAST_BYTES);
}
