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
      const stop = Math.min(end, at + WORDS_PER_SUM);
      let halves = 0;
      // Four a turn, as the loop's own checks cost as much as a word.
      for (; at + 4 <= stop; at += 4) {
        halves =
          (halves +
            pairs(words[at]!) +
            pairs(words[at + 1]!) +
            pairs(words[at + 2]!) +
            pairs(words[at + 3]!)) |
          0;
      }
      for (; at < stop; at++) halves = (halves + pairs(words[at]!)) | 0;
      sum += (halves & 0xffff) + (halves >>> 16);
    }
    return sum;
  }

  /** Rounds down, so that a budget is never passed. */
  scale(from: number, to: number, scale: number): void {
    const { bytes, words } = this;
    for (; from < to && from & 3; from++) bytes[from] = (bytes[from]! * scale) >> 8;
    for (; from < to && to & 3; to--) bytes[to - 1] = (bytes[to - 1]! * scale) >> 8;
    const end = to >> 2;
    let at = from >> 2;
    for (; at + 4 <= end; at += 4) {
      words[at] = scaled(words[at]!, scale);
      words[at + 1] = scaled(words[at + 1]!, scale);
      words[at + 2] = scaled(words[at + 2]!, scale);
      words[at + 3] = scaled(words[at + 3]!, scale);
    }
    for (; at < end; at++) words[at] = scaled(words[at]!, scale);
  }
}

/** In each half, the sum of that half's two bytes. */
const pairs = (word: number) => (word & EVEN_BYTES) + ((word >> 8) & EVEN_BYTES);

const scaled = (word: number, scale: number) =>
  ((Math.imul(word & EVEN_BYTES, scale) >> 8) & EVEN_BYTES) |
  (Math.imul((word >> 8) & EVEN_BYTES, scale) & ~EVEN_BYTES);
