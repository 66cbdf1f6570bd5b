import type { Framing } from '../../engine/video-outputs/framing.ts';

/** One output's picture, as the renderer is told of it. */
export interface Tap extends Framing {
  fps: number;
  memory: SharedArrayBuffer;
}

const STATE = 0;
const [CLOSED, WANTED, HELD] = [0, 1, 2];
const [NUMBER, DROPPED] = [0, 1];
const HEADER_BYTES = 32;

/**
 * One picture in shared memory, which the renderer fills only when its reader has asked. So an output that is
 * stalled or unwatched costs no drawing, nothing ever queues, and the renderer never waits.
 */
export class TapSlot {
  readonly pixels: Uint8Array;
  private readonly words: Int32Array;
  private readonly numbers: Float64Array;

  static allocate(framing: Framing, fps: number): Tap {
    const { width, height } = framing.drawn;
    return { ...framing, fps, memory: new SharedArrayBuffer(HEADER_BYTES + width * height * 4) };
  }

  constructor({ memory }: Tap) {
    this.words = new Int32Array(memory, 0, 1);
    this.numbers = new Float64Array(memory, 8, 2);
    this.pixels = new Uint8Array(memory, HEADER_BYTES);
  }

  /** The new picture's number, counted in the output's frame times; or nothing once `close` is called. */
  async next(): Promise<number | undefined> {
    Atomics.store(this.words, STATE, WANTED);
    await Atomics.waitAsync(this.words, STATE, WANTED).value;
    return Atomics.load(this.words, STATE) === HELD ? this.number : undefined;
  }

  /** Until the next call of `next`, no picture is due and so none counts as dropped. */
  close(): void {
    Atomics.store(this.words, STATE, CLOSED);
    Atomics.notify(this.words, STATE);
  }

  /** Of the last picture. */
  get number(): number {
    return this.numbers[NUMBER]!;
  }

  get open(): boolean {
    return Atomics.load(this.words, STATE) !== CLOSED;
  }

  get wanted(): boolean {
    return Atomics.load(this.words, STATE) === WANTED;
  }

  publish(number: number): void {
    this.numbers[NUMBER] = number;
    Atomics.compareExchange(this.words, STATE, WANTED, HELD);
    Atomics.notify(this.words, STATE);
  }

  get dropped(): number {
    return this.numbers[DROPPED]!;
  }

  countDropped(frames: number): void {
    this.numbers[DROPPED]! += frames;
  }
}
