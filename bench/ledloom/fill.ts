import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIBRARY_FOLDER } from '../../engine/storage/layout.ts';
import { SOURCE } from '../workload.ts';
import type { Engine } from './engine.ts';

export const CUES = 2000;
const [FOLDERS, FILES_EACH] = [100, 50];
export const SHADER_FILES = FOLDERS * FILES_EACH;
/** Brings a file to about 5 kB, as those of public collections are. */
const PADDING = '// A line of explanation, or of code that has been commented out.\n'.repeat(60);

/** Each holds the live look. */
export async function recordCues(engine: Engine): Promise<void> {
  const record = (index: number) => ({
    operation: 'record_cue',
    input: { name: `Look ${index}`, fadeSeconds: 0 },
  });
  await engine.call('POST', '/batch', {
    operations: Array.from({ length: CUES }, (_, index) => record(index)),
  });
}

/** Drops the files into the library folder, and waits until they are in. Copies need no audition, so only 50 differ. */
export async function dropShaderFiles(engine: Engine): Promise<void> {
  const model = await engine.call<{ source: string }>('GET', `/shaders?includeSource=true&path=${SOURCE}`);
  // Each preset would be one more item.
  const source = model.source.replace('"PRESETS"', '"UNUSED"');
  for (let pack = 0; pack < FOLDERS; pack++) {
    const folder = join(engine.folder, 'data', LIBRARY_FOLDER, `pack-${pack}`);
    mkdirSync(folder);
    for (let look = 0; look < FILES_EACH; look++)
      writeFileSync(join(folder, `look-${look}.fs`), `${source}${PADDING}// ${look}`);
  }
  do await sleep(500);
  while ((await engine.call<{ library: { reloading: boolean } }>('GET', '/status')).library.reloading);
}
