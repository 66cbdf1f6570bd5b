import { resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { describeMachine } from '../machine.ts';
import { requireLinux, scratchFolder, writeResults } from '../run.ts';
import type { SoakSession } from './fault.ts';
import { FAULTS } from './faults/all.ts';
import { formatRow, formatSummary } from './print.ts';
import { type Row, runRow } from './row/handle.ts';

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

const names = Object.keys(FAULTS);
const program = new Command('npm run soak --')
  .description('Injects faults into an engine while a receiver watches. Nothing leaves this machine.')
  .addOption(new Option('--only <names...>', 'run only these faults').choices(names).default(names, 'all'))
  .option('--quick', 'run each for seconds', false)
  // npm runs scripts in the package's folder.
  .option('--data <folder>', 'work on a copy of this data folder', (path) =>
    resolve(process.env.INIT_CWD ?? '', path),
  )
  .option('--minutes <number>', 'the length of long-run (default: 30)', wholeNumber)
  .option('--seed <number>', 'for other random edits and moments', wholeNumber, 1)
  .parse();
const { only, ...options } = program.opts<Omit<SoakSession, 'folder'> & { only: string[] }>();
requireLinux(program);

const session = { ...options, folder: scratchFolder() };
const rows: Row[] = [];
const results = { date: new Date().toISOString(), ...options, ...describeMachine(), rows };
let file;
for (const name of only) {
  console.error(`Running ${name}…`);
  const row = await runRow(name, session);
  rows.push(row);
  console.log(formatRow(row));
  // After each row, so that a long run which is cut short keeps what it has.
  file = writeResults('soak-', results);
  if (row.result === 'FAILED') process.exitCode = 1;
}

const held = rows.filter(({ result }) => result === 'held').length;
console.log(`${formatSummary(rows)}\n\n${held} of ${rows.length} held. Written to ${file}`);
