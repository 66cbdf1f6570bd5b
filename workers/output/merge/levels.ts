/** Scales are counted in 256ths. */
export const FULL_SCALE = 256;

const EVEN_BYTES = 0x00ff00ff;
/** Each half of a word holds the sum of this many words' two bytes. */
const WORDS_PER_SUM = 128;

/** A rig's channels. Spans of them are summed and scaled four at a time. */
export class Levels {
  readonly bytes: Uint8Array;
  private readonly words: Int32Array;

  constructor(size: number) {
    this.words = new Int32Array(Math.ceil(size / 4));
    this.bytes = new Uint8Array(this.words.buffer);
  }

  sum(from: number, to: number): number {
    const { bytes, words } = this;
    let sum = 0;
    while (from < to && from & 3) sum += bytes[from++]!;
    while (from < to && to & 3) sum += bytes[--to]!;
    for (let at = from >> 2, end = to >> 2; at < end;) {
      let halves = 0;
      for (const stop = Math.min(end, at + WORDS_PER_SUM); at < stop; at++) {
        const word = words[at]!;
        halves = (halves + (word & EVEN_BYTES) + ((word >> 8) & EVEN_BYTES)) | 0;
      }
      sum += (halves & 0xffff) + (halves >>> 16);
    }
    return sum;
  }

  /** Rounds down, so that a budget is never passed. */
  scale(from: number, to: number, scale: number): void {
    const { bytes, words } = this;
    for (; from < to && from & 3; from++) bytes[from] = (bytes[from]! * scale) >> 8;
    for (; from < to && to & 3; to--) bytes[to - 1] = (bytes[to - 1]! * scale) >> 8;
    for (let at = from >> 2, end = to >> 2; at < end; at++) {
      const word = words[at]!;
      const even = (Math.imul(word & EVEN_BYTES, scale) >> 8) & EVEN_BYTES;
      words[at] = even | (Math.imul((word >> 8) & EVEN_BYTES, scale) & ~EVEN_BYTES);
    }
  }
}
