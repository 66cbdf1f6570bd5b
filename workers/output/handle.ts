import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { packagePath } from '../../engine/package.ts';
import type { CompiledRig } from '../../engine/rig/compile.ts';
import type { Destination } from '../../engine/rig/routes.ts';
import type { OutputHealth } from '../../engine/rig/output-schema.ts';
import { now } from '../shared/clock.ts';
import type { Signals } from '../shared/signals.ts';
import { createCounters, FRAMES_SKIPPED, PACKETS_SENT } from './contract.ts';
import type { OutputCommand, OutputReport, OutputWorkerData, RigCommand, SendOptions } from './contract.ts';

export interface OutputOptions extends SendOptions {
  onWarning: (message: string) => void;
}

export interface OutputHandle {
  /** `frames` comes from `FrameExchange.allocate`, and the renderer gets the same memory. */
  setRig(rig: CompiledRig, frames: SharedArrayBuffer): void;
  health(outputId: string): OutputHealth;
  /** Turns the lights dark, ends the sACN streams and stops the worker. */
  close(): Promise<void>;
}

/** A worker that keeps dying is restarted no more often than this. */
const RESTART_SECONDS = 1;
const CLOSE_TIMEOUT_MS = 3000;

export async function startOutput(signals: Signals, options: OutputOptions): Promise<OutputHandle> {
  const { onWarning, ...sendOptions } = options;
  const doorbell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const workerData: OutputWorkerData = { ...sendOptions, signals: signals.memory, doorbell };
  /** Error codes by destination key. */
  const troubles = new Map<string, string>();
  let rig: RigCommand | undefined;
  let closing: Promise<void> | undefined;
  let restartTimer: NodeJS.Timeout | undefined;
  let restartedAt = -Infinity;

  function spawn(): Worker {
    const spawned = new Worker(packagePath('dist/workers/output/worker.js'), { workerData });
    spawned.on('message', (report: OutputReport) => {
      if (report.kind === 'health') noteHealth(report.destination, report.code);
    });
    return spawned;
  }

  function supervise(): void {
    worker.on('error', (error) => onWarning(`The output thread failed: ${error.message}`));
    worker.once('exit', () => {
      troubles.clear();
      if (closing) return;
      onWarning('The output thread stopped and is being restarted.');
      restartTimer = setTimeout(restart, Math.max(0, restartedAt + RESTART_SECONDS - now()) * 1000);
    });
  }

  function restart(): void {
    restartTimer = undefined;
    restartedAt = now();
    worker = spawn();
    supervise();
    if (rig) post(rig);
  }

  function post(command: OutputCommand): void {
    worker.postMessage(command);
    Atomics.store(doorbell, 0, 1);
    Atomics.notify(doorbell, 0);
  }

  function noteHealth(key: string, code: string | undefined): void {
    if (code === undefined) return void troubles.delete(key);
    troubles.set(key, code);
    const route = rig?.routes.find(({ destination }) => destination.key === key);
    // A visualiser on this machine that is not open is no fault.
    if (!route || (code === 'ECONNREFUSED' && route.destination.host.startsWith('127.'))) return;
    onWarning(`Output "${route.output.name}": ${describeTrouble(route.destination, code)}`);
  }

  async function stop(): Promise<void> {
    if (restartTimer) return clearTimeout(restartTimer);
    const timeout = setTimeout(() => void worker.terminate(), CLOSE_TIMEOUT_MS);
    post({ kind: 'close' });
    await new Promise((resolve) => worker.once('exit', resolve));
    clearTimeout(timeout);
  }

  let worker = spawn();
  await once(worker, 'message');
  supervise();

  return {
    setRig({ fps, routes }, frames) {
      const kept = rig?.counters;
      const counters = new Map(routes.map(({ output: { id } }) => [id, kept?.get(id) ?? createCounters()]));
      post((rig = { kind: 'rig', fps, routes, frames, counters }));
    },

    health(outputId) {
      const route = rig?.routes.find(({ output }) => output.id === outputId);
      const counters = rig?.counters.get(outputId);
      if (!route || !counters) return { state: 'idle', packetsSent: 0, framesSkipped: 0 };
      const counts = { packetsSent: counters[PACKETS_SENT]!, framesSkipped: counters[FRAMES_SKIPPED]! };
      const code = troubles.get(route.destination.key);
      if (code === undefined) return { state: 'sending', ...counts };
      return { state: 'failing', problem: describeTrouble(route.destination, code), ...counts };
    },

    close: () => (closing ??= stop()),
  };
}

function describeTrouble({ host, port }: Destination, code: string): string {
  if (code === 'ECONNREFUSED') return `Nothing is listening on ${host}:${port}.`;
  if (code === 'ENOTFOUND' || code.startsWith('EAI_')) return `The name ${host} cannot be resolved.`;
  if (code === 'ENETUNREACH' || code === 'EHOSTUNREACH') return `This machine has no route to ${host}.`;
  return `Sending to ${host}:${port} fails with ${code}.`;
}
