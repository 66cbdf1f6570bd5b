import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../engine/refusal.ts';
import type { VideoHealth, VideoOutput } from '../../engine/video-outputs/schema.ts';
import { Backoff } from '../shared/backoff.ts';
import { now } from '../shared/clock.ts';
import { startThread } from '../shared/launch.ts';
import { countRestart } from '../shared/restarts.ts';
import type { EncoderData, FromEncoder } from './messages.ts';
import { type Tap, TapSlot } from './tap.ts';

const RETRY_SECONDS = { first: 0.5, longest: 10 };
/** A run that has been taking frames for this long has got over whatever ended the last. */
const PROVEN_SECONDS = 2;

/** Someone who watches a page or MJPEG. It is never waited for. */
export interface Viewer {
  isReady(): boolean;
  /** The bytes are a JPEG, or RGBA of the given size which is only good during the call. */
  send(frame: { width: number; height: number; bytes: Uint8Array }): void;
}

export interface ChannelOptions {
  /** Where recordings go. */
  folder: string;
  onWarning: (message: string) => void;
}

/** One enabled output as it is set now: passes on its pictures, and starts its encoder again when that ends. */
export class Channel {
  private readonly slot: TapSlot;
  private readonly taken = new Float64Array(new SharedArrayBuffer(8));
  private readonly counts = { sent: 0, skipped: 0, restarts: 0 };
  private running: AbortController | undefined;
  private ended: Promise<void> = Promise.resolve();
  private attempt = { started: 0, takenBefore: 0, over: true };
  private problem: string | undefined;
  private file: string | undefined;

  constructor(
    public output: VideoOutput,
    readonly tap: Tap,
    private readonly viewers: ReadonlySet<Viewer>,
    private readonly options: ChannelOptions,
  ) {
    this.slot = new TapSlot(tap);
  }

  /** Starts or stops. A page and MJPEG run only while they are watched. */
  update(): void {
    if (this.hasViewers && this.viewers.size === 0) return void this.stop();
    if (this.running) return;
    const { signal } = (this.running = new AbortController());
    this.ended = this.ended.then(() =>
      this.output.kind === 'page' ? this.showPage(signal) : this.keepEncoding(signal),
    );
  }

  stop(): Promise<void> {
    this.running?.abort();
    this.running = undefined;
    this.slot.close();
    return this.ended;
  }

  get health(): VideoHealth {
    const { counts, slot, file } = this;
    const problem = this.running && !this.isProven ? this.problem : undefined;
    const framesSent = this.hasViewers ? counts.sent : this.taken[0]!;
    return {
      state: !this.running ? 'idle' : problem ? 'failing' : framesSent > 0 ? 'running' : 'starting',
      problem,
      viewers: this.viewers.size,
      framesSent,
      framesDropped: slot.dropped + counts.skipped,
      restarts: counts.restarts,
      file,
    };
  }

  private get hasViewers(): boolean {
    return this.output.kind === 'page' || this.output.kind === 'mjpeg';
  }

  private get isProven(): boolean {
    const { started, takenBefore, over } = this.attempt;
    return !over && now() - started > PROVEN_SECONDS && this.taken[0]! - takenBefore > this.tap.fps;
  }

  private async showPage(signal: AbortSignal): Promise<void> {
    while (!signal.aborted) {
      if (![...this.viewers].some((viewer) => viewer.isReady())) await sleep(250 / this.tap.fps);
      else if ((await this.slot.next()) !== undefined) this.deliver(this.slot.pixels);
    }
  }

  private deliver(bytes: Uint8Array): void {
    const frame = { ...this.tap.drawn, bytes };
    const ready = [...this.viewers].filter((viewer) => viewer.isReady());
    for (const viewer of ready) viewer.send(frame);
    if (ready.length > 0) this.counts.sent++;
    if (ready.length < this.viewers.size) this.counts.skipped++;
  }

  private async keepEncoding(signal: AbortSignal): Promise<void> {
    this.problem = undefined;
    const backoff = new Backoff(RETRY_SECONDS);
    while (!signal.aborted) {
      this.attempt = { started: now(), takenBefore: this.taken[0]!, over: false };
      const { part, problem } = await this.encode(signal);
      if (signal.aborted) return;
      if (this.isProven) backoff.reset();
      this.attempt.over = true;
      this.problem = problem;
      this.options.onWarning(
        `The video output "${this.output.name}" stopped, and will be restarted. ${problem}`,
      );
      if (!(await backoff.wait(signal))) return;
      this.counts.restarts++;
      countRestart(part);
    }
  }

  /** Gives the part of the encoder that ended, and why. */
  private encode(signal: AbortSignal): Promise<{ part: 'video' | 'ffmpeg'; problem: string }> {
    const { output, tap, taken } = this;
    const workerData: EncoderData = { output, tap, taken, folder: this.options.folder };
    const worker = startThread('dist/workers/video/worker.js', { workerData });
    const finish = () => worker.postMessage('finish');
    let problem: string | undefined;
    signal.addEventListener('abort', finish);
    worker.on('error', (error) => (problem = messageOf(error)));
    worker.on('message', (message: FromEncoder) => {
      if (message.type === 'problem') problem = message.message;
      else if (message.type === 'file') this.file = message.path;
      else if (!signal.aborted) this.deliver(message.bytes);
    });
    return new Promise((resolve) =>
      worker.on('exit', (code) => {
        signal.removeEventListener('abort', finish);
        this.slot.close();
        if (code === 0) resolve({ part: 'ffmpeg', problem: problem ?? 'ffmpeg ended.' });
        else resolve({ part: 'video', problem: problem ?? 'Its thread stopped.' });
      }),
    );
  }
}
