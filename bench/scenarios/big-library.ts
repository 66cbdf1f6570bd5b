import { now } from '../../workers/shared/clock.ts';
import { Engine } from '../ledloom/engine.ts';
import { dropShaderFiles, SHADER_FILES } from '../ledloom/fill.ts';
import { withLedloom } from '../ledloom/start.ts';
import { receiveUntil } from '../paced-run.ts';
import type { Scenario } from '../scenario.ts';
import { timed } from '../timed.ts';
import { denseWall, universeCount } from '../workload.ts';

const QUERIES = ['', 'search=pack-7+look-4', 'kind=source&compact=true&offset=4900', 'path=/sources/pack-50'];

/** Drops 5,000 shader files in, browses them, and starts again. */
export const bigLibrary: Scenario = (session) =>
  withLedloom(session, denseWall([]), async ({ player: engine, receiver, workload }) => {
    const takingIn = await timed(() => dropShaderFiles(engine));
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
      if (query === '' && result.page.total < SHADER_FILES)
        throw new Error('Some files did not join the library.');
      browsing.push(ms);
    }
    const work = `A library of ${SHADER_FILES} shader files`;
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
