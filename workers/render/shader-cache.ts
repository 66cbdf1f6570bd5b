import { accessSync, constants, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

export function shaderCacheFolder(): string {
  return process.env.MESA_SHADER_CACHE_DIR ?? process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
}

/**
 * Machine code compiled backstage reaches the render thread only through Mesa's disk cache. Where the usual
 * place is not writable, as under a service account, this points Mesa at a temporary folder.
 */
export function ensureShaderCache(): void {
  if (process.platform !== 'linux') return;
  try {
    const folder = shaderCacheFolder();
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch {
    const folder = mkdtempSync(join(tmpdir(), 'ledloom-shaders-'));
    process.env.MESA_SHADER_CACHE_DIR = folder;
    process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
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
