import { AUDIO_EXCHANGE_BYTES, AudioExchange } from './audio-exchange.ts';
import { FRAME_TIMING_BYTES, FrameTiming } from './frame-timing.ts';

const TIMING_OFFSET = 64;
const AUDIO_OFFSET = TIMING_OFFSET + FRAME_TIMING_BYTES;

const DOORBELL = 0;
const BLACKOUT = 1;

const DEADLINE = 0;
const PERIOD = 1;
const RENDERED = 2;
const SENT = 3;
const REPEATED = 4;

export interface FrameCounts {
  rendered: number;
  sent: number;
  repeated: number;
}

/** The few values that the threads share without messages. Each has one writer. */
export class Signals {
  readonly audio: AudioExchange;
  readonly timing: FrameTiming;
  private readonly words: Int32Array;
  private readonly numbers: Float64Array;

  constructor(readonly memory = new SharedArrayBuffer(AUDIO_OFFSET + AUDIO_EXCHANGE_BYTES)) {
    this.audio = new AudioExchange(memory, AUDIO_OFFSET);
    this.timing = new FrameTiming(memory, TIMING_OFFSET);
    this.words = new Int32Array(memory, 0, 2);
    this.numbers = new Float64Array(memory, 8, 5);
  }

  /** The output calls this after each tick, with the time at which it will send the next frame. */
  requestFrame(deadline: number, period: number): void {
    this.numbers[PERIOD] = period;
    this.numbers[DEADLINE] = deadline;
    this.ring();
  }

  get deadline(): number {
    return this.numbers[DEADLINE]!;
  }

  get period(): number {
    return this.numbers[PERIOD]!;
  }

  /** Wakes the renderer. */
  ring(): void {
    Atomics.add(this.words, DOORBELL, 1);
    Atomics.notify(this.words, DOORBELL);
  }

  get rings(): number {
    return Atomics.load(this.words, DOORBELL);
  }

  /** Sleeps unless there has been a ring since `rings` was read. */
  waitForRing(rings: number, seconds: number): void {
    Atomics.wait(this.words, DOORBELL, rings, seconds * 1000);
  }

  get blackout(): boolean {
    return Atomics.load(this.words, BLACKOUT) === 1;
  }

  set blackout(on: boolean) {
    Atomics.store(this.words, BLACKOUT, Number(on));
  }

  countRendered(): void {
    this.numbers[RENDERED]!++;
  }

  countSent(repeated: boolean): void {
    this.numbers[SENT]!++;
    if (repeated) this.numbers[REPEATED]!++;
  }

  get frames(): FrameCounts {
    const { numbers } = this;
    return { rendered: numbers[RENDERED]!, sent: numbers[SENT]!, repeated: numbers[REPEATED]! };
  }
}
