import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import type { Command } from 'commander';
import { packagePath } from '../engine/package.ts';

export function requireLinux(program: Command): void {
  if (process.platform === 'linux' && ['x64', 'arm64'].includes(process.arch)) return;
  program.error("This needs 64-bit Linux, for /proc and the kernel's packet timestamps.");
}

/** A temporary folder that goes when the run ends, as it also does on Ctrl+C. */
export function scratchFolder(): string {
  const folder = mkdtempSync(join(tmpdir(), 'ledloom-bench-'));
  process.on('exit', () => rmSync(folder, { recursive: true, maxRetries: 3 }));
  // Leaving through `exit` ends the child processes too.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => process.exit(1));
  return folder;
}

/** Gives the file's path. */
export function writeResults<Results extends { date: string }>(prefix: string, results: Results): string {
  const file = packagePath(`bench/results/${prefix}${results.date.slice(0, 19).replaceAll(':', '-')}.json`);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, `${JSON.stringify(results, null, 2)}\n`);
  return file;
}
