import { parentPort, receiveMessageOnPort, workerData } from 'node:worker_threads';
import { now } from '../shared/clock.ts';
import { lowerThreadPriority, NICENESS } from '../shared/priority.ts';
import { Signals } from '../shared/signals.ts';
import { createContext } from './gl/context.ts';
import { LiveRenderer } from './live-renderer.ts';
import type { FromRenderer, RenderWorkerData, ToRenderer } from './messages.ts';

/** As a share of the frame's period. */
const LATE_START = 0.2;

const data = workerData as RenderWorkerData;
const signals = new Signals(data.signals);
const post = (message: FromRenderer, transfer?: ArrayBuffer[]) => parentPort!.postMessage(message, transfer);

lowerThreadPriority(NICENESS.render);

const gl = createContext({ software: data.software });
const renderer = new LiveRenderer(gl, post);
post({ type: 'started', renderer: gl.renderer });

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

function render(deadline: number): void {
  const started = now();
  signals.audio.read(renderer.audio);
  if (renderer.render(deadline)) {
    signals.countRendered();
    signals.timing.recordRender(started, now());
  }
  frameSeconds = Math.max(now() - started, frameSeconds * 0.98);
  renderedFor = deadline;
}

for (let rings = signals.rings; readInbox(); rings = signals.rings) {
  const { deadline, period } = signals;
  if (deadline !== renderedFor) {
    // With time in hand a frame starts a little late, so that a command which just missed it still gets in.
    const wait = deadline - Math.max(period * (1 - LATE_START), 2 * frameSeconds) - now();
    if (wait > 0) {
      signals.waitForRing(rings, wait);
      continue;
    }
    render(deadline);
  }
  // One piece of other work follows every frame, even a late one, so that an overloaded look can still be left.
  if (!renderer.useSpareTime()) signals.waitForRing(rings, Math.min(1, renderer.nextPreviewDeadline - now()));
}
