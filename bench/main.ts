import { Command, Option } from 'commander';
import { messageOf } from '../engine/refusal.ts';
import { describeMachine } from './machine.ts';
import { requireLinux, scratchFolder, writeResults } from './run.ts';
import type { Session } from './scenario.ts';
import { SCENARIOS } from './scenarios/all.ts';
import { formatTable, judge, type JudgedRow } from './table.ts';

const names = Object.keys(SCENARIOS);
const program = new Command('npm run bench --')
  .description(
    'Measures Ledloom beside a baseline written the usual way in Node. It sends only to 127.0.0.1.',
  )
  .addOption(new Option('--only <names...>', 'run only these scenarios').choices(names).default(names, 'all'))
  .option('--quick', 'run for seconds, to try things out; the figures are rough', false)
  .option('--software', 'keep Ledloom off the GPU, as the baseline is', false)
  .option(
    '--collection <folder>',
    'shader files to report on: how many effects fuse, and how much that saves',
  )
  .parse();
const { only, quick, software, collection } = program.opts<Omit<Session, 'folder'> & { only: string[] }>();
requireLinux(program);

const session: Session = {
  quick,
  software,
  collection,
  folder: scratchFolder(),
};

const date = new Date().toISOString();
const machine = describeMachine(['gl', 'artnet-protocol', 'koffi', 'tinybench']);
const scenarios: { name: string; rows: JudgedRow[]; details?: object; error?: string }[] = [];
for (const name of only) {
  console.error(`Running ${name}…`);
  try {
    const { rows, details } = await SCENARIOS[name]!(session);
    scenarios.push({ name, rows: rows.map(judge), details });
  } catch (error) {
    scenarios.push({ name, rows: [], error: messageOf(error) });
    process.exitCode = 1;
  }
}

const { renderer } = session;
const file = writeResults('', { date, quick, ...machine, renderer, scenarios });

const hardware = [machine.cpu, `${machine.cores} cores`, renderer, `Node ${machine.versions.node}`];
console.log(
  `\n${hardware.filter(Boolean).join(', ')}${quick ? '. A quick run: the figures are rough.' : ''}\n`,
);
console.log(`${formatTable(scenarios.flatMap(({ rows }) => rows))}\n`);
for (const { name, error } of scenarios) if (error) console.log(`${name} could not be measured: ${error}`);
console.log(`Written to ${file}`);
