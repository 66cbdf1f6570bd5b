#!/usr/bin/env node
import { Command, InvalidArgumentError } from 'commander';
import { VERSION } from '../engine/package.ts';
import { Refusal, messageOf } from '../engine/refusal.ts';
import type { ImportFlags } from './import.ts';
import type { ServeFlags } from './serve.ts';

const USAGE_MISTAKE = 2;

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

/** An unset shell variable would otherwise mean the current folder, or every network interface. */
function notEmpty(text: string): string {
  if (text.trim()) return text;
  throw new InvalidArgumentError('It is empty.');
}

const program = new Command('ledloom')
  .description('A real-time render engine for LED walls')
  .version(VERSION)
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : USAGE_MISTAKE));

// Each command is loaded when it runs, so that none pays for another's start-up.
program
  .command('serve')
  .description('run the engine and its API')
  .option(
    '--data <folder>',
    "where shows, the rig and settings are kept (default: this user's data folder)",
    notEmpty,
  )
  .option('--host <address>', 'the address to listen on', notEmpty, '127.0.0.1')
  .option('--port <number>', 'the port to listen on; 0 takes a free one', port, 8080)
  .option('--demo', 'fill an empty data folder with the demo show')
  .option('--software', 'render on the CPU even if there is a GPU')
  .action(async (flags: ServeFlags) => {
    await (await import('./serve.ts')).serve(flags);
    // A render thread stuck in a GL call would keep the process alive.
    process.exit();
  });

program
  .command('import')
  .description('send fixture types, folders of them or set-ups to a running engine')
  .argument('<paths...>', 'files and folders')
  .option('--url <address>', 'the engine (LEDLOOM_API_URL; default: http://127.0.0.1:8080)', notEmpty)
  .option('--output <id>', "the DMX output for a set-up's fixtures", notEmpty)
  .option('--dry-run', 'say what would be imported, and change nothing')
  .option('--json', 'print the whole result as JSON')
  .action(async (paths: string[], flags: ImportFlags) => {
    process.exitCode = await (await import('./import.ts')).importPaths(paths, flags);
  });

await program.parseAsync().catch((error: unknown) => {
  console.error(`ledloom: ${messageOf(error)}${error instanceof Refusal ? ` ${error.hint}` : ''}`);
  process.exit(1);
});
