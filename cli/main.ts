#!/usr/bin/env node
import { Command, InvalidArgumentError, Option } from 'commander';
import { withoutSecrets } from '../api/access/secrets.ts';
import { OLDEST_NODE, VERSION } from '../engine/package.ts';
import { MAX_LEDS } from '../engine/rig/led-table.ts';
import { Failure, USAGE_MISTAKE, notEmpty, size } from './arguments.ts';
import { addBenchCommand } from './bench/command.ts';
import { addCallCommand } from './call/command.ts';
import type { CheckFlags } from './check.ts';
import { useCodeCache } from './code-cache.ts';
import type { DoctorFlags } from './doctor/run.ts';
import type { ImportFlags } from './import.ts';
import { addMcpCommands } from './mcp/command.ts';
import { withHint } from './print.ts';
import { addRenderCommand } from './render/command.ts';
import type { ServeFlags } from './serve.ts';
import { addTokenCommands } from './token/command.ts';

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

function count(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= MAX_LEDS) return Number(text);
  throw new InvalidArgumentError(`Give a number up to ${MAX_LEDS}.`);
}

// npm only warns of an older Node, which would fail somewhere in the middle of a show.
if (parseInt(process.versions.node) < OLDEST_NODE) {
  console.error(
    `ledloom: This needs Node ${OLDEST_NODE} or later, and was started by Node ${process.version}.`,
  );
  process.exit(1);
}
useCodeCache();

const program = new Command('ledloom')
  .description('A real-time render engine for LED walls')
  .version(VERSION)
  .configureOutput({ outputError: (text, write) => write(withoutSecrets(text)) })
  .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? 0 : USAGE_MISTAKE));

/** The doctor takes the flags of the engine that it is to check for. */
const engineCommand = (name: string) =>
  program
    .command(name)
    .option(
      '--data <folder>',
      "where shows, the rig and settings are kept (default: this user's data folder)",
      notEmpty,
    )
    .option('--host <address>', 'the address to listen on', notEmpty, '127.0.0.1')
    .option('--port <number>', 'the port to listen on; 0 takes a free one', port, 8080)
    .option(
      '--mcp-port <number>',
      'the port of the MCP server (default: as in the settings, at first 8790)',
      port,
    )
    .option('--no-mcp', 'do not run the MCP server')
    .option('--software', 'render on the CPU even if there is a GPU');

// Each command is loaded when it runs, so that none pays for another's start-up.
engineCommand('serve')
  .description('run the engine and its API')
  .option('--demo', 'fill an empty data folder with the demo show')
  .addOption(
    new Option('--log-format <format>', 'how the log is printed').choices(['text', 'json']).default('text'),
  )
  .action(async (flags: ServeFlags) => {
    // A render thread stuck in a GL call would keep the process alive.
    process.exit(await (await import('./serve.ts')).serve(flags));
  });

engineCommand('doctor')
  .description('check this machine for an engine with these flags, and change nothing')
  .option('--json', 'print {ok, findings: [{check, status, message, hint?}]}')
  .action(async (flags: DoctorFlags) => {
    process.exitCode = await (await import('./doctor/run.ts')).doctor(flags);
  });

program
  .command('import')
  .description('send fixture types, folders of them or set-ups to a running engine')
  .argument('<paths...>', 'files and folders')
  .option('--url <address>', 'the engine (LEDLOOM_API_URL; default: http://127.0.0.1:8080)', notEmpty)
  .option('--output <id>', "the DMX output for a set-up's fixtures", notEmpty)
  .option('--use-hosts', 'start sending to the hosts that a set-up names')
  .option('--dry-run', 'say what would be imported, and change nothing')
  .option('--json', 'print the whole result as JSON')
  .action(async (paths: string[], flags: ImportFlags) => {
    process.exitCode = await (await import('./import.ts')).importPaths(paths, flags);
  });
addRenderCommand(program);
addBenchCommand(program);
addMcpCommands(program);

program
  .command('check')
  .description('compile, render and time shader files, without an engine')
  .argument('<paths...>', 'files and folders')
  .option('--json', 'print [{file, ok, error?}]')
  .option('--canvas <size>', 'judge their speed for this canvas', size, { width: 64, height: 64 })
  .option('--leds <count>', 'and for this many LEDs (default: 4096)', count)
  .option('--software', 'render on the CPU even if there is a GPU')
  .action(async (paths: string[], flags: CheckFlags) => {
    process.exitCode = await (await import('./check.ts')).checkPaths(paths, flags);
  });

addCallCommand(program);
addTokenCommands(program);

await program.parseAsync().catch((error: unknown) => {
  console.error(withoutSecrets(`ledloom: ${withHint(error)}`));
  // What was printed to a pipe may not have left yet.
  process.stdout.write('', () => process.exit(error instanceof Failure ? error.exitCode : 1));
});
