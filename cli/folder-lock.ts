import { closeSync, constants, existsSync, openSync } from 'node:fs';
import { join } from 'node:path';
import koffi from 'koffi';
import { Refusal } from '../engine/refusal.ts';
import { systemCall } from '../workers/shared/system-call.ts';

const LOCK_FILE = '.lock';
const LOCK_EXCLUSIVE_NOW = 2 | 4;
/** libuv's UV_FS_O_EXLOCK: Windows opens the file with no sharing. */
const WINDOWS_EXCLUSIVE = 0x10000000;

const flock = systemCall('int flock(int, int)');

/**
 * Takes the folder for this engine and returns the way to release it. The lock is the kernel's, so it ends with
 * the process however that ends. Except on Windows it is on the folder itself, so it needs nothing to be written.
 */
export function lockFolder(folder: string): () => void {
  const file = openLocked(lockPath(folder));
  if (file === undefined) {
    throw new Refusal(
      'CONFLICT',
      `Another Ledloom engine is already using the data folder ${folder}.`,
      'Stop that engine, or give this one its own folder with --data.',
    );
  }
  return () => closeSync(file);
}

/** Whether an engine has the folder. It takes the lock for an instant, and makes no file. */
export function isLocked(folder: string): boolean {
  const path = lockPath(folder);
  if (!existsSync(path)) return false;
  const file = openLocked(path);
  if (file !== undefined) closeSync(file);
  return file === undefined;
}

function lockPath(folder: string): string {
  return process.platform === 'win32' ? join(folder, LOCK_FILE) : folder;
}

function openLocked(path: string): number | undefined {
  return process.platform === 'win32' ? openUnshared(path) : openAndFlock(path);
}

function openAndFlock(path: string): number | undefined {
  const file = openSync(path, 'r');
  if (flock(file, LOCK_EXCLUSIVE_NOW) === 0) return file;
  const errno = koffi.errno();
  closeSync(file);
  if (errno === koffi.os.errno.EWOULDBLOCK) return undefined;
  throw new Error(`${path} cannot be locked (errno ${errno}). Keep the data folder on a local disk.`);
}

function openUnshared(path: string): number | undefined {
  try {
    return openSync(path, constants.O_CREAT | constants.O_RDWR | WINDOWS_EXCLUSIVE);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EBUSY') return undefined;
    throw error;
  }
}
