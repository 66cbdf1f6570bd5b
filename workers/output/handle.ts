import { once } from 'node:events';
import type { Worker } from 'node:worker_threads';
import { messageOf } from '../../engine/refusal.ts';
import type { MergePlan } from '../../engine/merge/plan.ts';
import type { Surroundings } from '../../engine/modulation/fixture-plan.ts';
import type { CompiledRig } from '../../engine/rig/compile.ts';
import type { Destination } from '../../engine/rig/destination.ts';
import type { Discovered, Network } from '../../engine/rig/network-schema.ts';
import type { OutputHealth } from '../../engine/rig/output-schema.ts';
import { Backoff, URGENT } from '../shared/backoff.ts';
import { changesOf } from '../shared/changes.ts';
import { startThread } from '../shared/launch.ts';
import { Pulse } from '../shared/pulse.ts';
import { countRestart } from '../shared/restarts.ts';
import type { Signals } from '../shared/signals.ts';
import { createCounters, ERRORS, FRAMES_SKIPPED, PACKETS_SENT } from './contract.ts';
import type {
  Inspected,
  OutputCommand,
  OutputReport,
  OutputWorkerData,
  RigCommand,
  SendOptions,
} from './contract.ts';
import { InspectionRequests } from './merge/inspection-requests.ts';
import { describeMissing, listNetworks } from './networks.ts';
import { createOwnPorts, isOwnPort, releaseOwnPorts } from './own-ports.ts';
import { discoverNodes } from './polls/discover.ts';
import { Responder } from './polls/responder.ts';

export { isOn } from './networks.ts';

export interface OutputOptions extends SendOptions {
  onWarning: (message: string) => void;
}

export interface OutputHandle {
  /** `frames` comes from `FrameExchange.allocate`, and the renderer gets the same memory. */
  setRig(rig: CompiledRig, frames: SharedArrayBuffer, merge?: MergePlan): void;
  /** Fresh slots for the newest rig. */
  setFrames(frames: SharedArrayBuffer): void;
  setMerge(merge: MergePlan | undefined): void;
  /** For a merge that has modulators. Only what has changed is sent. */
  setSurroundings(surroundings: Surroundings): void;
  /** Fills `into`, which is shared memory, with the channels of a coming frame from offset `from` on. */
  inspect(from: number, into: Uint8Array, options?: { latest: boolean }): Promise<Inspected>;
  health(outputId: string): OutputHealth;
  listNetworks(): Network[];
  /** Whether packets that come from this port of this machine are our own output. */
  sendsFrom(port: number): boolean;
  discoverNodes(interfaceName: string): Promise<Discovered>;
  /** Turns the lights dark unless they hold, ends the sACN streams and stops the worker. */
  close(): Promise<void>;
}

const CLOSE_TIMEOUT_MS = 3000;

export async function startOutput(signals: Signals, options: OutputOptions): Promise<OutputHandle> {
  const { onWarning, ...sendOptions } = options;
  const doorbell = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  const ownPorts = createOwnPorts();
  const shared = { ...sendOptions, ownPorts, signals: signals.memory, doorbell };
  /** By destination key. */
  const troubles = new Map<string, { code: string; since: string }>();
  const responder = new Responder(options.sourceName, onWarning);
  const inspections = new InspectionRequests(post);
  let rig: RigCommand | undefined;
  let surroundings: Surroundings | undefined;
  let closing: Promise<void> | undefined;
  const backoff = new Backoff(URGENT);

  function spawn(): Worker {
    const pulse = new Pulse();
    const workerData: OutputWorkerData = { ...shared, pulse: pulse.memory };
    const spawned = startThread('dist/workers/output/worker.js', { workerData });
    const endWatch = pulse.watch(() => {
      onWarning('The output thread hung.');
      void spawned.terminate();
    });
    spawned.once('exit', endWatch);
    spawned.on('message', (report: OutputReport) => {
      if (report.kind === 'health') noteHealth(report.destination, report.code);
      if (report.kind === 'inspected') inspections.answer(report);
    });
    return spawned;
  }

  function supervise(): void {
    let reason = '';
    worker.on('error', (error) => (reason = ` ${messageOf(error)}`));
    worker.once('exit', () => {
      troubles.clear();
      releaseOwnPorts(ownPorts);
      if (closing) return;
      backoff.schedule(restart);
      onWarning(`The output thread stopped and is being restarted.${reason}`);
    });
  }

  function restart(): void {
    countRestart('output');
    worker = spawn();
    supervise();
    if (surroundings) post({ kind: 'surroundings', changes: surroundings });
    if (rig) post(rig);
    inspections.askAgain();
  }

  function post(command: OutputCommand): void {
    worker.postMessage(command);
    Atomics.store(doorbell, 0, 1);
    Atomics.notify(doorbell, 0);
  }

  function noteHealth(key: string, code: string | undefined): void {
    if (code === undefined) return void troubles.delete(key);
    troubles.set(key, { code, since: troubles.get(key)?.since ?? new Date().toISOString() });
    const route = rig?.routes.find(({ destination }) => destination.key === key);
    // A visualiser on this machine that is not open is no fault.
    if (!route || (code === 'ECONNREFUSED' && route.destination.host?.startsWith('127.'))) return;
    onWarning(`Output "${route.output.name}": ${describeTrouble(route.destination, code)}`);
  }

  async function stop(): Promise<void> {
    void responder.follow([]);
    backoff.cancel();
    if (worker.threadId < 0) return;
    const timeout = setTimeout(() => void worker.terminate(), CLOSE_TIMEOUT_MS);
    post({ kind: 'close' });
    await new Promise((resolve) => worker.once('exit', resolve));
    clearTimeout(timeout);
  }

  let worker = spawn();
  await once(worker, 'message');
  supervise();

  return {
    listNetworks,
    discoverNodes,
    sendsFrom: (port) => isOwnPort(ownPorts, port),

    inspect: (from, into, options) => inspections.ask({ from, into, ...options }, rig?.fps),

    setFrames(frames) {
      if (rig) rig.frames = frames;
      post({ kind: 'frames', frames });
    },

    setMerge(merge) {
      if (rig) rig.merge = merge;
      post({ kind: 'merge', merge });
    },

    setSurroundings(next) {
      const changes = changesOf(surroundings, next);
      surroundings = next;
      if (Object.keys(changes).length > 0) post({ kind: 'surroundings', changes });
    },

    setRig({ fps, routes, unsent }, frames, merge) {
      const kept = rig?.counters;
      const counters = new Map(routes.map(({ output: { id } }) => [id, kept?.get(id) ?? createCounters()]));
      post((rig = { kind: 'rig', fps, routes, unsent, merge, frames, counters }));
      if (!closing) void responder.follow(routes);
    },

    health(outputId) {
      const route = rig?.routes.find(({ output }) => output.id === outputId);
      const counters = rig?.counters.get(outputId);
      if (!route || !counters) return { state: 'idle', packetsSent: 0, framesSkipped: 0, errors: 0 };
      const { destination } = route;
      const known = {
        destination: destination.label,
        packetsSent: counters[PACKETS_SENT]!,
        framesSkipped: counters[FRAMES_SKIPPED]!,
        errors: counters[ERRORS]!,
      };
      const trouble = troubles.get(destination.key);
      if (!trouble) return { state: 'sending', ...known };
      const problem = describeTrouble(destination, trouble.code);
      return { state: 'failing', problem, failingSince: trouble.since, ...known };
    },

    close: () => (closing ??= stop()),
  };
}

export function describeTrouble({ host, label, interface: via }: Destination, code: string): string {
  if (code === 'ECONNREFUSED') return `Nothing is listening on ${label}.`;
  if (code === 'ENOTFOUND' || code.startsWith('EAI_')) return `The name ${host} cannot be resolved.`;
  if (code === 'ENODEV' && via) return describeMissing(via);
  if (code === 'ENETUNREACH') return `This machine has no route to ${label}.`;
  if (code === 'EHOSTUNREACH') return `Nothing answers at ${label}: check its power, cable and address.`;
  if (code === 'ENOBUFS') return `The link to ${label} is too slow for its packets.`;
  return `Sending to ${label} fails with ${code}.`;
}
