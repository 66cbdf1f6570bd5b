import { statfsSync } from 'node:fs';
import { Refusal } from '../refusal.ts';

const RESERVE_BYTES = 500e6;

/** Recordings and renders never take the last of a disk, since the show has to be saved there too. */
export function checkDiskRoom(folder: string, wantedBytes = 0): void {
  const { bavail, bsize } = statfsSync(folder);
  if (bavail * bsize - wantedBytes >= RESERVE_BYTES) return;
  const detail = `The disk would be left with less than ${RESERVE_BYTES / 1e6} MB.`;
  throw new Refusal('STORAGE_FAILED', detail, 'Make room on it.');
}
