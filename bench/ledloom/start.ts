import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type PacedRun, runPaced, type Setup, type Timing } from '../paced-run.ts';
import { Receiver } from '../receiver/handle.ts';
import type { Session } from '../scenario.ts';
import { FPS, GAMMA, ledPixels, LEDS_PER_UNIVERSE, PALETTE, SOURCE, type Workload } from '../workload.ts';
import { Engine } from './engine.ts';

/** About 1 MB of points, well within the limit on a request's body. */
const UNIVERSES_PER_FIXTURE = 300;

export type LedloomSetup = Setup<Engine>;

/** Runs `use` with Ledloom sending the workload to a receiver, standing still at time 0. */
export async function withLedloom<Result>(
  session: Session,
  workload: Workload,
  use: (setup: LedloomSetup) => Promise<Result>,
  nodeOptions: string[] = [],
  serveOptions: string[] = [],
): Promise<Result> {
  await using receiver = new Receiver();
  const folder = mkdtempSync(join(session.folder, 'engine-'));
  await using engine = new Engine(folder, nodeOptions, [
    ...serveOptions,
    ...(session.software ? ['--software'] : []),
  ]);
  session.renderer = (await engine.status()).renderer;
  await setUpRig(engine, workload, await receiver.call('port'));
  await engine.setGlobals({ speed: 0 });
  const { id } = await engine.call<{ id: string }>('POST', '/palettes', { name: 'Bench', colors: PALETTE });
  await engine.call('POST', '/live/palette', { id, fadeSeconds: 0 });
  for (const path of workload.effects) await engine.call('POST', '/effects', { path });
  await engine.activate(SOURCE);
  await engine.settledPreview();
  return await use({ player: engine, receiver, workload });
}

export function runLedloom(session: Session, workload: Workload, timing: Timing): Promise<PacedRun> {
  return withLedloom(session, workload, (setup) => runPaced(setup, timing));
}

async function setUpRig(engine: Engine, workload: Workload, port: number): Promise<void> {
  await engine.call('PATCH', '/canvas', { ...workload.canvas, fps: FPS });
  const output = { name: 'Receiver', protocol: 'artnet', host: '127.0.0.1', port, sync: false };
  const { id } = await engine.call<{ id: string }>('POST', '/dmx-outputs', output);
  for (const [index, layout] of layouts(workload).entries()) {
    const patch = { output: id, universe: index * UNIVERSES_PER_FIXTURE, address: 1 };
    const fixture = { name: `Part ${index + 1}`, type: 'generic/rgb-pixel', layout, gamma: GAMMA, patch };
    await engine.call('POST', '/fixtures', { fixtures: [fixture] });
  }
}

function layouts(workload: Workload): object[] {
  const { width, height } = workload.canvas;
  if (!workload.scattered) return [{ kind: 'grid', columns: width, rows: height }];
  const centre = (pixel: number, size: number) => Number(((pixel + 0.5) / size).toFixed(5));
  const points = ledPixels(workload).map(({ x, y }) => [centre(x, width), centre(y, height)]);
  const size = UNIVERSES_PER_FIXTURE * LEDS_PER_UNIVERSE;
  return Array.from({ length: Math.ceil(points.length / size) }, (_, index) => ({
    kind: 'points',
    points: points.slice(index * size, (index + 1) * size),
  }));
}
