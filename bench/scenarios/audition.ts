import { withLedloom } from '../ledloom/start.ts';
import type { Scenario } from '../scenario.ts';
import { timed } from '../timed.ts';
import { scatteredOverFullHd, SOURCE, universeCount } from '../workload.ts';

const MODELS = [SOURCE, '/sources/clouds', '/effects/kaleidoscope', '/sources/spiral', '/effects/vignette'];

/** `create_shader` from request to reply while a show plays. Each shader is new to the driver's cache. */
export const audition: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async ({ player: engine, receiver, workload }) => {
    await engine.play();
    await receiver.call('begin', { universes: universeCount(workload) });
    const before = await engine.counts();
    const times: number[] = [];
    for (const [index, path] of MODELS.entries()) {
      const model = await engine.call<{ source: string }>('GET', `/shaders?includeSource=true&path=${path}`);
      const source = model.source.replace('gl_FragColor =', `gl_FragColor = 0.9${index} *`);
      times.push((await timed(() => engine.call('POST', '/shaders', { name: `own-${index}`, source }))).ms);
    }
    const repeated = (await engine.counts()).repeated - before.repeated;
    const lost = { ledloom: (await receiver.read()).lost };
    const [first, ...later] = times;
    const inTime = { unit: 'ms', target: { under: 500 }, lost };
    const rows = [
      { work: 'An audition: the first, which starts its process', ledloom: first!, ...inTime },
      { work: `An audition: worst of the next ${later.length}`, ledloom: Math.max(...later), ...inTime },
      { work: 'An audition: repeated', unit: 'frames', ledloom: repeated, target: { atMost: 2 }, lost },
    ];
    return { rows, details: { times } };
  });
