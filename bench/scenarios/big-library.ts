import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { LIBRARY_FOLDER } from '../../engine/storage/layout.ts';
import { now } from '../../workers/shared/clock.ts';
import { Engine } from '../ledloom/engine.ts';
import { withLedloom } from '../ledloom/start.ts';
import { receiveUntil } from '../paced-run.ts';
import type { Scenario } from '../scenario.ts';
import { timed } from '../timed.ts';
import { denseWall, SOURCE, universeCount } from '../workload.ts';

const [FOLDERS, FILES_EACH] = [100, 50];
const COUNT = FOLDERS * FILES_EACH;
/** Brings a file to about 5 kB, as those of public collections are. */
const PADDING = '// A line of explanation, or of code that has been commented out.\n'.repeat(60);
const QUERIES = ['', 'search=pack-7+look-4', 'kind=source&compact=true&offset=4900', 'path=/sources/pack-50'];

/** Drops 5,000 shader files in, browses them, and starts again. Copies need no audition, so only 50 differ. */
export const bigLibrary: Scenario = (session) =>
  withLedloom(session, denseWall([]), async ({ player: engine, receiver, workload }) => {
    const model = await engine.call<{ source: string }>('GET', `/shaders?includeSource=true&path=${SOURCE}`);
    // Each preset would be one more item.
    const source = model.source.replace('"PRESETS"', '"UNUSED"');
    for (let pack = 0; pack < FOLDERS; pack++) {
      const folder = join(engine.folder, 'data', LIBRARY_FOLDER, `pack-${pack}`);
      mkdirSync(folder);
      for (let look = 0; look < FILES_EACH; look++)
        writeFileSync(join(folder, `look-${look}.fs`), `${source}${PADDING}// ${look}`);
    }
    const takingIn = await timed(async () => {
      do await sleep(500);
      while ((await engine.call<{ library: { reloading: boolean } }>('GET', '/status')).library.reloading);
    });
    await engine.activate('/sources/pack-9/look-9');
    await engine[Symbol.asyncDispose]();

    await receiver.call('begin', { universes: universeCount(workload) });
    const startedAt = now();
    await using again = new Engine(engine.folder, [], engine.serveOptions);
    const { frames } = await receiveUntil(receiver, (seen) => seen.frames.length > 0);
    const startMs = (frames[0]!.time - startedAt) * 1000;
    await again.settledPreview();

    const browsing: number[] = [];
    for (const query of QUERIES) {
      const { ms, result } = await timed(() =>
        again.call<{ page: { total: number } }>('GET', `/content?${query}`),
      );
      if (query === '' && result.page.total < COUNT) throw new Error('Some files did not join the library.');
      browsing.push(ms);
    }
    const work = `A library of ${COUNT} shader files`;
    const lost = { ledloom: (await receiver.read()).lost };
    const rows = [
      { work: `${work}: start to first packet`, unit: 'ms', ledloom: startMs, target: { under: 1500 }, lost },
      {
        work: `${work}: browsing, worst`,
        unit: 'ms',
        ledloom: Math.max(...browsing),
        target: { under: 50 },
        lost,
      },
    ];
    return { rows, details: { browsing, takingInMs: takingIn.ms } };
  });
