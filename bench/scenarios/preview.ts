import { PNG } from 'pngjs';
import { encodePng } from '../../workers/tasks/png.ts';
import { cpuBackToBack } from '../back-to-back.ts';
import type { Engine } from '../ledloom/engine.ts';
import { randomPhase } from '../ledloom/latency.ts';
import { withLedloom } from '../ledloom/start.ts';
import type { Scenario } from '../scenario.ts';
import { percentile } from '../statistics.ts';
import { FRAME_MS, scatteredOverFullHd, SOURCE, universeCount } from '../workload.ts';

const CASES = [512, 1920].flatMap((width) => [
  { name: `${width} px wide after a cut`, width, fadeSeconds: 0 },
  { name: `${width} px wide after a fade's end`, width, fadeSeconds: 0.25 },
]);

export const preview: Scenario = (session) =>
  withLedloom(session, scatteredOverFullHd(100_000), async ({ player: engine, receiver, workload }) => {
    const rounds = session.quick ? 3 : 30;
    await engine.play();
    const rows = [];
    const samples: Record<string, number[]> = {};
    for (const { name, width, fadeSeconds } of CASES) {
      // The first round compiles the looks.
      await timePreview(engine, width, fadeSeconds);
      const encodingMs = await timeEncoding(await engine.settledPreview(width));
      await receiver.call('begin', { universes: universeCount(workload) });
      const ms: number[] = (samples[name] = []);
      while (ms.length < rounds) ms.push(await timePreview(engine, width, fadeSeconds));
      rows.push({
        work: `A settled preview ${name}: worst of ${rounds}`,
        unit: 'ms',
        ledloom: percentile(ms, 1),
        target: { atMost: 2 * FRAME_MS + encodingMs },
        lost: { ledloom: (await receiver.read()).lost },
      });
    }
    return { rows, details: { samples } };
  });

/** From the request for a change to the preview's last byte, less the fade's own length. */
async function timePreview(engine: Engine, width: number, fadeSeconds: number): Promise<number> {
  await engine.activate('/sources/solid');
  if (isLit(await engine.settledPreview(width)))
    throw new Error('The settled preview showed the look before.');
  await randomPhase();
  const start = performance.now();
  await engine.activate(SOURCE, fadeSeconds);
  const png = await engine.settledPreview(width);
  const ms = performance.now() - start - fadeSeconds * 1000;
  // A frame is drawn up to one period before it is sent, and so may be seen that much early.
  if (ms < -FRAME_MS || !isLit(png)) throw new Error('The preview came before the look had settled.');
  return ms;
}

function isLit(png: Buffer): boolean {
  return PNG.sync.read(png).data.some((level, index) => index % 4 < 3 && level > 0);
}

/** How long the engine's own encoder takes over this picture. */
async function timeEncoding(png: Buffer): Promise<number> {
  const { width, height, data: pixels } = PNG.sync.read(png);
  const picture = { width, height, pixels };
  return (await cpuBackToBack(() => encodePng({ picture, width }), { runs: 20 })).meanMs;
}
