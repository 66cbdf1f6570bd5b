/**
 * What the renderer knows of the rig: where each LED looks at the canvas and how its colour is finished.
 * The renderer answers with four bytes per LED in the same order: red, green, blue and white.
 */
export interface LedTable {
  count: number;
  /** Shared memory, four words per LED: canvas pixel x and y from the top left, gamma × 1000, flags. */
  words: Uint16Array;
}

export const BYTES_PER_LED = 4;
export const WORDS_PER_LED = 4;
export const GAMMA_SCALE = 1000;
/** Flag: the common part of red, green and blue moves into white. */
export const EXTRACT_WHITE = 1;
export const MAX_LEDS = 4_000_000;

/** LEDs are drawn as rows of a texture, so tables and frames hold whole rows. */
export const LEDS_PER_ROW = 256;

export function ledRows(count: number): number {
  return Math.max(1, Math.ceil(count / LEDS_PER_ROW));
}

export function createLedTable(count: number): LedTable {
  const bytes = ledRows(count) * LEDS_PER_ROW * WORDS_PER_LED * Uint16Array.BYTES_PER_ELEMENT;
  return { count, words: new Uint16Array(new SharedArrayBuffer(bytes)) };
}
