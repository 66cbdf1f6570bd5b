import { accessSync, constants, existsSync, statSync } from 'node:fs';
import { dirname } from 'node:path';

/** The folder itself or, until it is made, the one that it will be made in. */
export function nearestExisting(path: string): string {
  return existsSync(path) || dirname(path) === path ? path : nearestExisting(dirname(path));
}

/** The system's error code if this user may not. Nothing is opened to find out. */
export function accessError(path: string, mode = constants.R_OK | constants.W_OK): string | undefined {
  try {
    return void accessSync(path, mode);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code;
  }
}

/** Why files cannot be made in a folder, which need not exist yet. */
export function whyUnwritable(folder: string): string | undefined {
  const nearest = nearestExisting(folder);
  if (!statSync(nearest).isDirectory()) return `${nearest} is not a folder`;
  const code = accessError(nearest, constants.W_OK | constants.X_OK);
  return (
    code && (code === 'EROFS' ? `${nearest} is on a read-only disk` : `this user may not write to ${nearest}`)
  );
}
