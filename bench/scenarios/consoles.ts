import { CONSOLE_STREAM_WIDTH } from '../../api/contract/socket.ts';
import { withLedloom } from '../ledloom/start.ts';
import { runPaced } from '../paced-run.ts';
import { timingFor, type Row, type Scenario } from '../scenario.ts';
import { FPS, scatteredOverFullHd } from '../workload.ts';

const CLIENTS = 5;

/** What the previews of five consoles on other machines add to a running wall, in each view. */
export const consoles: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async (setup) => {
    const timing = timingFor(session, 20);
    const alone = (await runPaced(setup, timing)).figures;
    let frames = 0;
    const sockets = await Promise.all(
      Array.from({ length: CLIENTS }, () => setup.player.connect({ onFrame: () => frames++ })),
    );

    const rows: Row[] = [];
    const details: Record<string, object> = { alone };
    for (const view of ['canvas', 'rig'] as const) {
      for (const socket of sockets) socket.preview({ view, width: CONSOLE_STREAM_WIDTH });
      const [start, framesBefore] = [performance.now(), frames];
      const watched = (details[view] = (await runPaced(setup, { ...timing, warmUpSeconds: 2 })).figures);
      const previewFps = ((frames - framesBefore) / CLIENTS / (performance.now() - start)) * 1000;

      const work = `${CLIENTS} ${view} previews at ${previewFps.toFixed(0)} fps over 100,000 LEDs`;
      const corePercent = ((watched.cpuMsPerFrame - alone.cpuMsPerFrame) * FPS) / 10;
      const lost = { ledloom: watched.lost };
      rows.push(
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
      );
    }
    return { rows, details };
  });
