import { systemCall } from './system-call.ts';

const M_MMAP_THRESHOLD = -3;
const LARGE_BLOCK_BYTES = 1024 * 1024;

const setOption = ofGlibc('int mallopt(int, int)');
const trim = ofGlibc('int malloc_trim(size_t)');

/** Once glibc has seen a large block freed, it keeps later ones of that size, and a rig's tables are all large. */
export function returnLargeBlocksToTheSystem(): void {
  setOption(M_MMAP_THRESHOLD, LARGE_BLOCK_BYTES);
}

/** By itself glibc gives back only the top of a heap, so memory would stay at the most that was ever in use. */
export function returnFreePages(): void {
  trim(0);
}

function ofGlibc(prototype: string): (...parameters: number[]) => void {
  const call = systemCall(prototype);
  return (...parameters) => {
    try {
      if (process.platform === 'linux') call(...parameters);
    } catch {
      // Other C libraries have no such call, and no such habit.
    }
  };
}
