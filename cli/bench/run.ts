import { readFileSync, writeFileSync } from 'node:fs';
import type { Command } from 'commander';
import { measureShow } from '../../bench/own-show/measure.ts';
import { plotOf } from '../../bench/own-show/plot.ts';
import { reportOf } from '../../bench/own-show/report.ts';
import { holds, resultSchema } from '../../bench/own-show/result.ts';
import { requireLinux, scratchFolder } from '../../bench/run.ts';
import { parseJson } from '../../engine/storage/document.ts';
import { Failure } from '../arguments.ts';
import { dataFolder } from '../data-folder.ts';
import { checkNewFile } from '../new-file.ts';
import { print, printable, printJson } from '../print.ts';

export interface BenchFlags {
  data?: string;
  cues?: number[];
  seconds: number;
  headroom: boolean;
  save?: string;
  compare?: string;
  plot?: string;
  force?: true;
  json?: true;
  software?: true;
}

/** Gives the exit code: 1 if a look does not hold. */
export async function bench(flags: BenchFlags, command: Command): Promise<number> {
  const { save, plot, compare, force, software = false } = flags;
  requireLinux(command);
  // Before the minutes of measuring.
  for (const file of [save, plot]) if (file) checkNewFile(file, force);
  const saved = compare === undefined ? undefined : readSaved(compare);

  const onTrial = (name: string) => console.error(printable(`Timing ${name}…`));
  const result = await measureShow({
    ...flags,
    data: dataFolder(flags.data),
    folder: scratchFolder(),
    software,
    onTrial,
  });
  if (flags.json) printJson(result);
  else print(`${reportOf(result, saved).map(printable).join('\n')}\n`);
  if (save) writeFileSync(save, `${JSON.stringify(result, null, 2)}\n`);
  if (plot) writeFileSync(plot, plotOf(result, saved));
  return result.looks.every(holds) ? 0 : 1;
}

function readSaved(file: string) {
  const { data } = resultSchema.safeParse(parseJson(readFileSync(file), file));
  if (data) return data;
  throw new Failure(`${file} is not a result that \`ledloom bench --save\` wrote.`, 1);
}
