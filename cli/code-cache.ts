import module from 'node:module';
import { join } from 'node:path';
import envPaths from 'env-paths';

/**
 * Keeps compiled JavaScript for the next start, which it shortens by a fifth. Node's own choice is the temporary
 * folder, where other users could plant code. Threads and child processes find it through the variable.
 */
export function useCodeCache(): void {
  process.env.NODE_COMPILE_CACHE ??= join(envPaths('ledloom', { suffix: '' }).cache, 'code');
  module.enableCompileCache();
}
