import { execFile } from 'node:child_process';
import { promisify } from 'node:util';

/** Runs a script that stops at its first failure. `words` are its $1, $2 and so on. */
export async function shell(script: string, ...words: (string | number)[]): Promise<void> {
  await promisify(execFile)('sh', ['-ec', script, 'sh', ...words.map(String)]);
}
