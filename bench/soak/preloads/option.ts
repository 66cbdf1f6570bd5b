import { pathToFileURL } from 'node:url';
import { packagePath } from '../../../engine/package.ts';

/** Node's options for one of the modules beside this, with the file through which the row and it talk. */
export function preloading(name: string, file: string): string[] {
  const url = pathToFileURL(packagePath(`dist/bench/soak/preloads/${name}.js`));
  url.searchParams.set('file', file);
  return ['--import', url.href];
}
