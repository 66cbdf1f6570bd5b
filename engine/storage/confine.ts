import { realpathSync } from 'node:fs';
import { isAbsolute, relative, resolve, sep } from 'node:path';

/**
 * The real path of `path`, taken from `folder`. Throws if nothing is there, or if dots or links lead out of the
 * folder. The folder itself may be a link.
 */
export function realPathInside(folder: string, path: string): string {
  const root = realpathSync.native(folder);
  const real = realpathSync.native(resolve(root, path));
  const way = relative(root, real);
  if (way.split(sep)[0] === '..' || isAbsolute(way)) throw new Error('It leads outside the library folder.');
  return real;
}
