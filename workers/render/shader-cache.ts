import { accessSync, constants, mkdirSync, mkdtempSync, rmSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';

/**
 * Machine code compiled backstage reaches the render thread only through Mesa's disk cache. Where the usual
 * place is not writable, as under a service account, this points Mesa at a temporary folder.
 */
export function ensureShaderCache(): void {
  if (process.platform !== 'linux') return;
  try {
    const folder =
      process.env.MESA_SHADER_CACHE_DIR ?? process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch {
    const folder = mkdtempSync(join(tmpdir(), 'ledloom-shaders-'));
    process.env.MESA_SHADER_CACHE_DIR = folder;
    process.on('exit', () => rmSync(folder, { recursive: true, force: true }));
  }
}
