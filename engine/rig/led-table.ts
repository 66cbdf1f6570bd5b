/**
 * What the renderer knows of the rig: where each LED looks at the canvas and how its colour is finished.
 * The renderer answers with four bytes per LED in the same order: red, green, blue and white. It applies, in
 * this order: dimmer, gamma, white extraction, gains, and one rounding. All arrays are in shared memory.
 */
export interface LedTable {
  count: number;
  /** Four words per LED: canvas pixel x and y from the top left, gamma × 1000, and its style. */
  words: Uint16Array;
  /** Four words per LED that scale red, green, blue and white. Left out when all are `FULL_GAIN`. */
  gains?: Uint16Array;
  /** The LEDs that average a rectangle of the canvas, whose top left pixel is their x and y. */
  areas?: {
    /** They come last in the table, from the start of a row. */
    firstLed: number;
    /** Two words for every LED of the table: the rectangle's width and height in pixels, or zeros. */
    sizes: Uint16Array;
    /** Samples per rectangle: 8, 16 or 32. No two share a column or a row of it. */
    taps: number;
  };
}

export const BYTES_PER_LED = 4;
export const WORDS_PER_LED = 4;
export const GAMMA_SCALE = 1000;
export const FULL_GAIN = 65_535;
export const MAX_LEDS = 4_000_000;

/** A style's low byte is how much of the common part of red, green and blue moves into white; this is all of it. */
export const EXTRACT_WHITE = 255;
/** Style flag: rounding varies from frame to frame, so that levels between two bytes show over time. */
export const DITHER = 1 << 8;
/** Style flags: an LED that needs 16 bits stands in the table twice, once for each half of its levels. */
export const HIGH_BYTES = 1 << 9;
export const LOW_BYTES = 1 << 10;
/** Style flag: the master dimmer is left out, because a dimmer channel of the fixture carries it. */
export const UNDIMMED = 1 << 11;

/** LEDs are drawn as rows of a texture, so tables and frames hold whole rows. */
export const LEDS_PER_ROW = 256;

export function ledRows(count: number): number {
  return Math.max(1, Math.ceil(count / LEDS_PER_ROW));
}

/** One of a table's arrays, zeroed. */
export function createLedWords(count: number, wordsPerLed: number): Uint16Array {
  const words = ledRows(count) * LEDS_PER_ROW * wordsPerLed;
  return new Uint16Array(new SharedArrayBuffer(words * Uint16Array.BYTES_PER_ELEMENT));
}

export function createLedTable(count: number): LedTable {
  return { count, words: createLedWords(count, WORDS_PER_LED) };
}
