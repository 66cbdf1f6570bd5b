import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** Three rigs of a million LEDs, or thirty of 100,000. */
const FRAME_BYTES_PER_COLLECTION = 32 * 1024 * 1024;

let frameBytes = 0;
let collect: (() => void) | undefined;

/**
 * Each thread calls this once it has moved on to a new rig. Shared memory is freed only once every thread has
 * collected its garbage, and V8 does not count it as a reason to, so each edit of a rig would keep the last one's.
 */
export function releaseOldRigs(frames: ArrayBufferLike): void {
  frameBytes += frames.byteLength;
  if (frameBytes < FRAME_BYTES_PER_COLLECTION) return;
  frameBytes = 0;
  if (!collect) {
    setFlagsFromString('--expose-gc');
    collect = runInNewContext('gc') as () => void;
  }
  collect();
}
