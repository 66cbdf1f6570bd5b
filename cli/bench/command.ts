import { type Command, InvalidArgumentError } from 'commander';
import { decimal, notEmpty } from '../arguments.ts';
import type { BenchFlags } from './run.ts';

function seconds(text: string): number {
  if (/^\d+$/.test(text) && Number(text) >= 1 && Number(text) <= 600) return Number(text);
  throw new InvalidArgumentError('Give a whole number from 1 to 600.');
}

export function addBenchCommand(program: Command): void {
  const command = program
    .command('bench')
    .description('time a copy of your show on this machine, and find how many LEDs it could drive')
    .option('--data <folder>', "as given to serve (default: this user's)", notEmpty)
    .option(
      '--cues <numbers...>',
      'these cues (default: up to 12, spread over the show)',
      (text, others: number[] = []) => [
        ...others,
        ...text
          .split(/[\s,;]+/)
          .filter(Boolean)
          .map(decimal),
      ],
    )
    .option('--seconds <length>', 'how long each is timed', seconds, 5)
    .option('--no-headroom', 'do not try larger walls')
    .option('--save <file>', 'keep the result, as JSON', notEmpty)
    .option('--compare <file>', 'set it beside a saved result', notEmpty)
    .option('--plot <file>', 'draw it as a PNG', notEmpty)
    .option('--force', 'replace those files if they exist')
    .option('--json', 'print the result as JSON')
    .option('--software', 'render on the CPU even if there is a GPU')
    .action(async (flags: BenchFlags) => {
      process.exitCode = await (await import('./run.ts')).bench(flags, command);
    });
}
