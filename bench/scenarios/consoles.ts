import { withLedloom } from '../ledloom/start.ts';
import { runPaced } from '../paced-run.ts';
import { timingFor, type Scenario } from '../scenario.ts';
import { FPS, scatteredOverFullHd } from '../workload.ts';

const CLIENTS = 5;

/** What five WebSocket previews at the default width and rate add to a running wall. */
export const consoles: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async (setup) => {
    const timing = timingFor(session, 20);
    const alone = (await runPaced(setup, timing)).figures;

    let frames = 0;
    for (let client = 0; client < CLIENTS; client++)
      (await setup.player.connect({ onFrame: () => frames++ })).preview();
    const start = performance.now();
    const watched = (await runPaced(setup, timing)).figures;
    const previewFps = (frames / CLIENTS / (performance.now() - start)) * 1000;

    const work = `${CLIENTS} previews at ${previewFps.toFixed(0)} fps over 100,000 LEDs`;
    const corePercent = ((watched.cpuMsPerFrame - alone.cpuMsPerFrame) * FPS) / 10;
    const lost = { ledloom: watched.lost };
    return {
      rows: [
        {
          work: `${work}: extra CPU`,
          unit: '% of a core',
          ledloom: corePercent,
          target: { under: 15 },
          lost,
        },
        {
          work: `${work}: repeated`,
          unit: '%',
          ledloom: watched.repeatedPercent,
          target: { atMost: 0 },
          lost,
        },
      ],
      details: { previewFps, alone, watched },
    };
  });
