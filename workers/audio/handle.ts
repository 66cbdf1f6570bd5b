import type { Worker } from 'node:worker_threads';
import { AUDIO } from '../../engine/audio/frame.ts';
import type { AudioSettings, AudioStatus } from '../../engine/audio/schema.ts';
import { messageOf } from '../../engine/refusal.ts';
import { Backoff, URGENT } from '../shared/backoff.ts';
import { startThread } from '../shared/launch.ts';
import { countRestart } from '../shared/restarts.ts';
import type { Signals } from '../shared/signals.ts';
import type { AudioWorkerData, FromAudio, HeardBeat, ToAudio } from './messages.ts';

export type { HeardBeat };

const STOP_TIMEOUT_MS = 2000;
const OFF: AudioStatus = { state: 'off', bpm: null, locked: false };

const sourceOf = ({ enabled, source, device, file }: AudioSettings) =>
  enabled ? `${source} ${{ device, pulse: device, file, socket: '' }[source]}` : undefined;

/** Runs the audio thread while audio is enabled, and only then. */
export class AudioHandle {
  status = OFF;
  onBeat: ((beat: HeardBeat) => void) | undefined;
  private readonly backoff = new Backoff(URGENT);
  private wanted: AudioWorkerData | undefined;
  /** Its source is undefined once it has been told to stop. */
  private running: { worker: Worker; source: string | undefined; ended: Promise<unknown> } | undefined;

  constructor(
    private readonly signals: Signals,
    private readonly onWarning: (message: string) => void,
  ) {}

  follow(settings: AudioSettings, libraryFolder: string): void {
    this.wanted = settings.enabled ? { settings, libraryFolder, signals: this.signals.memory } : undefined;
    if (this.running?.source && this.running.source === sourceOf(settings))
      return this.post({ type: 'settings', settings });
    this.status = settings.enabled ? { ...OFF, state: 'waiting' } : OFF;
    if (this.running) this.stop();
    else this.start();
  }

  hear(samples: Int16Array<ArrayBuffer>, sampleRate: number): void {
    if (this.running?.source) this.post({ type: 'samples', sampleRate, samples }, [samples.buffer]);
  }

  /** Laid out as `AUDIO` says. */
  read(): Float32Array {
    return this.signals.audio.read();
  }

  async close(): Promise<void> {
    this.wanted = undefined;
    this.stop();
    await this.running?.ended;
  }

  private start(): void {
    if (!this.wanted || this.running) return;
    const worker = startThread('dist/workers/audio/worker.js', { workerData: this.wanted });
    const ended = new Promise((resolve) => worker.once('exit', resolve));
    const running = (this.running = { worker, source: sourceOf(this.wanted.settings), ended });
    // A thread that waits for a sender says nothing, so the last one's loss would stand.
    this.status = { ...OFF, state: 'waiting' };
    let problem = 'Its thread stopped.';
    worker.on('message', (message: FromAudio) => running.source && this.receive(message));
    worker.on('error', (error) => (problem = messageOf(error)));
    worker.once('exit', () => {
      this.running = undefined;
      this.signals.audio.write(new Float32Array(AUDIO.length));
      if (!running.source) return this.start();
      countRestart('audio');
      this.receive({ type: 'status', status: { ...OFF, state: 'lost', problem } });
      this.backoff.schedule(() => this.start());
    });
  }

  private stop(): void {
    const { running } = this;
    if (!running?.source) return;
    this.post({ type: 'stop' });
    running.source = undefined;
    setTimeout(() => void running.worker.terminate(), STOP_TIMEOUT_MS).unref();
  }

  private receive(message: FromAudio): void {
    if (message.type === 'beat') return this.onBeat?.(message.beat);
    const { problem } = message.status;
    if (problem && problem !== this.status.problem)
      this.onWarning(`The audio input is lost, and is tried again until it is back. ${problem}`);
    this.status = message.status;
  }

  private post(message: ToAudio, transfer?: ArrayBuffer[]): void {
    this.running?.worker.postMessage(message, transfer);
  }
}
