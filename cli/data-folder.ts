import { resolve } from 'node:path';
import envPaths from 'env-paths';

export function dataFolder(given: string | undefined): string {
  return resolve(given ?? envPaths('ledloom', { suffix: '' }).data);
}
