import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

/** A step that cannot go on. The message tells the user what to do. */
export class SetupError extends Error {}

/** @param {string} program */
export function onPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/**
 * Runs a shell command and says whether it succeeded. What it prints goes to standard error, which leaves
 * standard output to the program that was asked for.
 * @param {string} command
 */
export function run(command) {
  return spawnSync(command, { shell: true, stdio: ['ignore', 2, 2] }).status === 0;
}

/** @param {string} command */
export function runOrFail(command) {
  if (!run(command)) throw new SetupError(`Set-up stopped, since this failed: ${command}`);
}
