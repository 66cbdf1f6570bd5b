import { systemCall } from './system-call.ts';

const M_MMAP_THRESHOLD = -3;
const LARGE_BLOCK_BYTES = 1024 * 1024;

/** Once glibc has seen a large block freed, it keeps later ones of that size, and a rig's tables are all large. */
export function returnLargeBlocksToTheSystem(): void {
  if (process.platform !== 'linux') return;
  try {
    systemCall('int mallopt(int, int)')(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
  } catch {
    // Other C libraries have no such call, and no such habit.
  }
}
