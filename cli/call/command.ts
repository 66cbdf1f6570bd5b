import { Option, type Command } from 'commander';
import { notEmpty } from '../arguments.ts';
import type { CallFlags } from './run.ts';

const EXAMPLES = `
  ledloom call list
  ledloom call search cue page
  ledloom call help record_cue
  ledloom call set_globals '{"dimmer": 0.5}'
  ledloom call get_preview_image --out wall.png

LEDLOOM_API_KEY holds the token, where one is needed.
Exit codes: 1 refused, 2 a mistake in the command, 3 no engine answers.`;

export function addCallCommand(program: Command): void {
  program
    .command('call')
    .description('call any operation of a running engine, and print its result as JSON')
    .argument('<operation>', 'its name, or one of: list, search WORDS, help OPERATION')
    .argument('[input...]', 'one JSON object, or - to read it from standard input')
    .addOption(
      new Option('--url <address>', 'the engine (default: http://127.0.0.1:8080)').env('LEDLOOM_API_URL'),
    )
    .addOption(
      new Option('--timeout-ms <number>', 'the longest wait (default: 120000)').env(
        'LEDLOOM_REQUEST_TIMEOUT_MS',
      ),
    )
    .option('--dry-run', 'run every check of a write, and change nothing')
    .option('--if-match <etag>', 'write only if nothing has changed since this etag was read', notEmpty)
    .option('--file <path>', 'the file for an operation that takes an upload', notEmpty)
    .option(
      '--out <path>',
      'save the picture, or else the data, to this file; - is standard output',
      notEmpty,
    )
    .addHelpText('after', EXAMPLES)
    .action(async (name: string, words: string[], flags: CallFlags) => {
      if (name === 'list' || name === 'search' || name === 'help') {
        (await import('./catalogue.ts'))[name](words);
      } else {
        await (await import('./run.ts')).runCall(name, words, flags);
      }
    });
}
