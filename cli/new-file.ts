import { existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';
import { Failure } from './arguments.ts';

/** Refuses a file that cannot be written, or that would replace another unasked. */
export function checkNewFile(path: string, force: boolean | undefined): void {
  if (!force && existsSync(path)) throw new Failure(`${path} exists. Add --force to replace it.`, 1);
  if (!statSync(dirname(path), { throwIfNoEntry: false })?.isDirectory())
    throw new Failure(`There is no folder ${dirname(path)}.`, 1);
}
