import { mkdtempSync } from 'node:fs';
import { join } from 'node:path';
import { type PacedRun, runPaced, type Setup, type Timing } from '../paced-run.ts';
import { Receiver } from '../receiver/handle.ts';
import type { Session } from '../scenario.ts';
import { FPS, GAMMA, ledPixels, PALETTE, partsOf, SOURCE, type Workload } from '../workload.ts';
import { Engine } from './engine.ts';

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
  await engine.settled();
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
  const { width, height } = workload.canvas;
  const centre = (pixel: number, size: number) => Number(((pixel + 0.5) / size).toFixed(5));
  const points =
    workload.scattered && ledPixels(workload).map(({ x, y }) => [centre(x, width), centre(y, height)]);
  for (const { firstLed, leds, universe, white } of partsOf(workload)) {
    const fixture = {
      name: `From universe ${universe}`,
      type: white ? 'generic/rgbw-pixel' : 'generic/rgb-pixel',
      order: workload.mixed && !white ? 'GRB' : undefined,
      layout: points
        ? { kind: 'points', points: points.slice(firstLed, firstLed + leds) }
        : { kind: 'grid', columns: width, rows: height },
      gamma: GAMMA,
      patch: { output: id, universe, address: 1 },
    };
    await engine.call('POST', '/fixtures', { fixtures: [fixture] });
  }
}
