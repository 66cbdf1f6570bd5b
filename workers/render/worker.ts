import { readlinkSync } from 'node:fs';
import { basename } from 'node:path';
import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { now } from '../shared/clock.ts';
import {
  lowerThreadPriority,
  NICENESS,
  RAISED,
  raiseThreadPriority,
  requestShortTurns,
} from '../shared/priority.ts';
import { Pulse, SLOW_WORK_SECONDS } from '../shared/pulse.ts';
import { Signals } from '../shared/signals.ts';
import { createContext, type Gl } from './gl/context.ts';
import { LiveRenderer } from './live-renderer.ts';
import type { FromRenderer, RenderWorkerData, ToRenderer } from './messages.ts';

/** As a share of the frame's period. */
const LATE_START = 0.2;
/** How long a step may take before it counts as a hang: some of the slowest recent frames, within limits. */
const HANG = { frames: 4, leastSeconds: 2, mostSeconds: 10 };

const data = workerData as RenderWorkerData;
const signals = new Signals(data.signals);
const pulse = new Pulse(data.pulse);
const post = (message: FromRenderer, transfer: ArrayBuffer[] = []) =>
  parentPort!.postMessage(message, transfer);

if (!raiseThreadPriority(RAISED.render)) lowerThreadPriority(NICENESS.render);
requestShortTurns();

/** Once another thread has taken over, this one must leave alone all that they share. */
function leaveIfAbandoned(): void {
  if (pulse.abandoned) process.exit(1);
}

const context = createContext(data);
process.on('exit', (code) => code !== 0 && context.release());
const gl: Gl = {
  ...context,
  // Everything that is drawn leaves through this call, and a hang mostly ends in it.
  readPixels(x, y, width, height, layout, type, pixels) {
    context.readPixels(x, y, width, height, layout, type, pixels);
    leaveIfAbandoned();
  },
};
const renderer = new LiveRenderer(gl, post);
const systemThread =
  process.platform === 'linux' ? Number(basename(readlinkSync('/proc/thread-self'))) : undefined;
post({ type: 'started', renderer: gl.renderer, footprint: { systemThread, ownDisplay: gl.ownDisplay } });

/** False once told to stop. */
function readInbox(): boolean {
  for (let letter; (letter = receiveMessageOnPort(data.inbox));) {
    const message = letter.message as ToRenderer;
    if (message.type === 'stop') return false;
    renderer.receive(message);
  }
  return true;
}

let renderedFor = 0;
/** What frames have taken lately, leaning to the slowest. */
let frameSeconds = 0;
/** The same for other work, after which a busy scheduler makes this thread wait. */
let busySeconds = 0;
/** Since the last frame. */
let spareSeconds = 0;

function beat(drawing: boolean): void {
  leaveIfAbandoned();
  pulse.beat(Math.min(HANG.mostSeconds, Math.max(HANG.leastSeconds, HANG.frames * frameSeconds)), drawing);
}

function render(deadline: number): void {
  beat(true);
  const started = now();
  signals.audio.read(renderer.audio);
  const drawn = renderer.render(deadline);
  leaveIfAbandoned();
  if (drawn) {
    signals.countRendered();
    signals.timing.recordRender(started, now());
  }
  frameSeconds = Math.max(now() - started, frameSeconds * 0.98);
  busySeconds = Math.max(spareSeconds, busySeconds * 0.98);
  spareSeconds = 0;
  renderedFor = deadline;
}

function useSpareTime(): boolean {
  if (renderer.linking) pulse.beat(SLOW_WORK_SECONDS);
  else beat(true);
  const started = now();
  const used = renderer.useSpareTime();
  spareSeconds += now() - started;
  beat(false);
  return used;
}

for (let rings = signals.rings; readInbox(); rings = signals.rings) {
  const { deadline, period } = signals;
  if (deadline !== renderedFor) {
    // With time in hand a frame starts a little late, so that a command which just missed it still gets in.
    const wait = deadline - Math.max(period * (1 - LATE_START), 2 * (frameSeconds + busySeconds)) - now();
    if (wait > 0) {
      signals.waitForRing(rings, wait);
      continue;
    }
    render(deadline);
  }
  // One piece of other work follows every frame, even a late one, so that an overloaded look can still be left.
  if (!useSpareTime()) signals.waitForRing(rings, Math.min(1, renderer.nextPreviewDeadline - now()));
}
