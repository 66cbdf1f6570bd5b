import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { Child, Remote } from '../child.ts';
import { type PacedRun, runPaced, type Timing } from '../paced-run.ts';
import { Receiver } from '../receiver/handle.ts';
import type { Workload } from '../workload.ts';
import type { BaselineMethods } from './main.ts';

/** Xvfb only lends `gl` a context and has no part in a frame, so its CPU and memory are not counted. */
export async function runBaseline(workload: Workload, timing: Timing): Promise<PacedRun> {
  await using receiver = new Receiver();
  const options = ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '64x64x24'];
  await using xvfb = new Child('Xvfb', spawn('Xvfb', options, { stdio: ['ignore', 'pipe', 'ignore'] }));
  const display = String(await xvfb.whileAlive(once(xvfb.process.stdout!, 'data'))).trim();
  await using baseline = new Remote<BaselineMethods>('baseline', { DISPLAY: `:${display}` });
  await baseline.call('start', { workload, port: await receiver.call('port') });
  const player = {
    pid: baseline.process.pid!,
    play: () => baseline.call('play'),
    counts: async () => ({ rendered: await baseline.call('frames'), repeated: 0 }),
  };
  return await runPaced({ player, receiver, workload }, timing);
}
