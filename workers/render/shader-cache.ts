import { closeSync, constants, mkdirSync, mkdtempSync, openSync, rmSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { systemCall } from '../shared/system-call.ts';

/** A count of 8 bytes, and 65,536 keys of 20. */
const INDEX_BYTES = 8 + 65_536 * 20;

const allocate = systemCall('int posix_fallocate(int, long, long)');

export function shaderCacheFolder(): string {
  return process.env.MESA_SHADER_CACHE_DIR ?? process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
}

/**
 * Machine code compiled backstage reaches the render thread only through Mesa's disk cache. Where the usual
 * place is full or not writable, as under a service account, this points Mesa at a temporary folder.
 */
export function ensureShaderCache(): void {
  if (process.platform !== 'linux' || reserveIndex(shaderCacheFolder)) return;
  const isMoved = [tmpdir(), '/dev/shm'].some((parent) => reserveIndex(() => moveCacheInto(parent)));
  if (!isMoved) process.env.MESA_SHADER_CACHE_DISABLE = 'true';
}

function moveCacheInto(parent: string): string {
  const folder = mkdtempSync(join(parent, 'ledloom-shaders-'));
  process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  return (process.env.MESA_SHADER_CACHE_DIR = folder);
}

/** Mesa 22 maps its index as a file with holes, and filling one on a full disk ends the process with SIGBUS. */
function reserveIndex(chooseFolder: () => string): boolean {
  try {
    const folder = join(chooseFolder(), 'mesa_shader_cache');
    mkdirSync(folder, { recursive: true });
    const file = openSync(join(folder, 'index'), constants.O_RDWR | constants.O_CREAT);
    const failure = allocate(file, 0, INDEX_BYTES);
    closeSync(file);
    return failure === 0;
  } catch {
    return false;
  }
}

const CACHE_WRITE_PATIENCE_MS = 1000;

/** Mesa writes its cache from threads named `…:disk$0`. A look announced before they rest would be compiled twice. */
export async function shaderCacheWritten(): Promise<void> {
  if (process.platform !== 'linux') return;
  const giveUpAt = performance.now() + CACHE_WRITE_PATIENCE_MS;
  const isWriting = async (thread: string) => {
    const state = await readFile(`/proc/self/task/${thread}/stat`, 'utf8').catch(() => '');
    return /disk\$\d+\) [RD]/.test(state);
  };
  while (performance.now() < giveUpAt) {
    if (!(await Promise.all((await readdir('/proc/self/task')).map(isWriting))).includes(true)) return;
    await sleep(1);
  }
}
