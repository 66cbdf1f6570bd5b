import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Venue } from './build.ts';
import type { Inventor } from './invent.ts';
import type { TimedEngine } from './stopwatch.ts';
import { runCli } from './surfaces.ts';

/** The commands other than `call`, beside the running engine. */
export async function timeCommands(engine: TimedEngine, { show }: Venue, invent: Inventor): Promise<void> {
  const inFolder = (name: string) => join(engine.folder, name);
  const [data, shader, list] = [inFolder('data'), inFolder('new.fs'), inFolder('patch.csv')];
  writeFileSync(shader, invent.shader());
  writeFileSync(list, invent.patchList(200));
  const cue = String(invent.pick(show.cues).number);
  const commands = [
    ['import', list, '--url', await engine.address()],
    ['check', shader],
    ['render', '--data', data, '--cue', cue, '--out', inFolder('cue.png')],
    ['token', 'create', '--data', data, '--name', invent.name(), '--scopes', 'read'],
    ['doctor', '--data', data, '--port', '0', '--no-mcp'],
  ];
  for (const args of commands) await engine.time('Commands', `ledloom ${args[0]}`, () => runCli(...args));
}
