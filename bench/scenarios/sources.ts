import { setTimeout as sleep } from 'node:timers/promises';
import { withLedloom } from '../ledloom/start.ts';
import { treeUsage } from '../process-tree.ts';
import type { Scenario } from '../scenario.ts';
import { scatteredOverFullHd, universeCount } from '../workload.ts';

const workload = { ...scatteredOverFullHd(100_000), effects: [] };

/** The whole engine's CPU time, sending included, with each built-in source alone at its defaults. */
export const sources: Scenario = (session) =>
  withLedloom(session, workload, async ({ player: engine, receiver }) => {
    const { items } = await engine.call<{ items: { path: string }[] }>(
      'GET',
      '/content?path=/sources&compact=true&limit=1000',
    );
    const usage = async () => ({ ...(await engine.counts()), ...treeUsage(engine.pid) });
    await engine.play();

    const cpuMsPerFrame: Record<string, number> = {};
    let lost = 0;
    for (const { path } of items.slice(0, session.quick ? 3 : undefined)) {
      await engine.activate(path);
      await engine.settledPreview();
      // The tuned variant compiles meanwhile, which is no part of a frame's cost.
      await sleep(1500);
      await receiver.call('begin', { universes: universeCount(workload) });
      const before = await usage();
      await sleep(2000);
      const after = await usage();
      cpuMsPerFrame[path] = (after.cpuMs - before.cpuMs) / (after.rendered - before.rendered);
      lost += (await receiver.read()).lost;
    }
    const [slowest, ms] = Object.entries(cpuMsPerFrame).sort(([, a], [, b]) => b - a)[0]!;
    const work = `100,000 LEDs, slowest of ${Object.keys(cpuMsPerFrame).length} built-in sources (${slowest}): CPU a frame`;
    const row = { work, unit: 'ms', ledloom: ms, target: { under: 8 }, lost: { ledloom: lost } };
    return { rows: [row], details: { cpuMsPerFrame } };
  });
