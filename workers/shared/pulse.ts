import { patience } from './patience.ts';

const CHECK_MS = 100;
/** Starting and linking can include a driver's whole compilation. */
export const SLOW_WORK_SECONDS = 40;

const BEATS = 0;
const ALLOWED_MS = 1;
const DRAWING = 2;
const ABANDONED = 3;

/** One thread's sign of life, in memory that the thread which replaces it does not have. */
export class Pulse {
  private readonly words: Int32Array;

  constructor(readonly memory = new SharedArrayBuffer(4 * Int32Array.BYTES_PER_ELEMENT)) {
    this.words = new Int32Array(memory);
    this.beat(SLOW_WORK_SECONDS);
  }

  /** The next beat is due within `seconds`. A failure while `drawing` is put down to the look. */
  beat(seconds: number, drawing = false): void {
    Atomics.store(this.words, ALLOWED_MS, seconds * 1000);
    Atomics.store(this.words, DRAWING, Number(drawing));
    Atomics.add(this.words, BEATS, 1);
  }

  get drawing(): boolean {
    return Atomics.load(this.words, DRAWING) === 1;
  }

  get abandoned(): boolean {
    return Atomics.load(this.words, ABANDONED) === 1;
  }

  abandon(): void {
    Atomics.store(this.words, ABANDONED, 1);
  }

  /**
   * Calls `onHang` once if a beat is overdue, and gives the function that ends the watch. It counts its own checks
   * and reads no clock, so a suspended machine or a blocked main thread is only one check more.
   */
  watch(onHang: () => void): () => void {
    let seen = NaN;
    let silentMs = 0;
    const timer = setInterval(() => {
      const beats = Atomics.load(this.words, BEATS);
      silentMs = beats === seen ? silentMs + CHECK_MS : 0;
      seen = beats;
      if (silentMs === 0 || silentMs < Atomics.load(this.words, ALLOWED_MS) * patience()) return;
      clearInterval(timer);
      onHang();
    }, CHECK_MS).unref();
    return () => clearInterval(timer);
  }
}
