import { setTimeout as delay } from 'node:timers/promises';
import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads';
import { messageOf } from '../../engine/refusal.ts';
import { startThread } from '../shared/launch.ts';
import { Pulse } from '../shared/pulse.ts';
import type { Signals } from '../shared/signals.ts';
import { abandon, stuckDisplays } from './abandoned.ts';
import type { Footprint, FromRenderer, RenderWorkerData, ToRenderer } from './messages.ts';

const STOP_PATIENCE_MS = 1000;

export interface Loss {
  /** Follows "The renderer". */
  what: 'hung' | 'stopped';
  error?: string;
  /** It hung or threw while it drew, so the look may be the cause. */
  drawing: boolean;
}

export interface ThreadListener {
  onMessage(message: FromRenderer): void;
  /** Once, and no message follows. */
  onLost(loss: Loss): void;
}

/** One run of the render worker, watched until it stops, dies or hangs. */
export class RenderThread {
  private readonly pulse = new Pulse();
  private readonly worker: Worker;
  private readonly inbox: MessagePort;
  private readonly endWatch = this.pulse.watch(() => this.hung());
  private footprint: Footprint | undefined;
  private over = false;

  constructor(
    private readonly signals: Signals,
    software: boolean,
    private readonly listener: ThreadListener,
  ) {
    const { port1, port2 } = new MessageChannel();
    const workerData: RenderWorkerData = {
      signals: signals.memory,
      pulse: this.pulse.memory,
      software,
      stuckDisplays: stuckDisplays(),
      inbox: port2,
    };
    this.inbox = port1;
    this.worker = startThread('dist/workers/render/worker.js', {
      workerData,
      transferList: [port2],
    });
    this.worker.on('message', (message: FromRenderer) => {
      if (message.type === 'started') this.footprint = message.footprint;
      if (!this.over) listener.onMessage(message);
    });
    let error: string | undefined;
    this.worker.on('error', (thrown) => (error = messageOf(thrown)));
    this.worker.on('exit', () => {
      const drawing = error !== undefined && this.pulse.drawing;
      if (this.finish()) listener.onLost({ what: 'stopped', error, drawing });
    });
  }

  send(message: ToRenderer, transfer: MessagePort[] = []): void {
    this.inbox.postMessage(message, transfer);
    // A plan is read before the next frame anyway.
    if (message.type !== 'plan' || message.plan.takes) this.signals.ring();
  }

  async stop(): Promise<void> {
    this.send({ type: 'stop' });
    if (!this.finish()) return;
    const exited = new Promise((resolve) => this.worker.once('exit', () => resolve(true)));
    if (!(await Promise.race([exited, delay(STOP_PATIENCE_MS, false)]))) this.abandon();
  }

  private hung(): void {
    this.finish();
    this.abandon();
    this.listener.onLost({ what: 'hung', drawing: this.pulse.drawing });
  }

  private abandon(): void {
    this.pulse.abandon();
    abandon(this.worker, this.footprint);
  }

  /** False if it was over already. */
  private finish(): boolean {
    if (this.over) return false;
    this.endWatch();
    return (this.over = true);
  }
}
