import { memoize } from '../memoize.ts';
import type { Size } from '../plan/plan.ts';
import { type LedTable, WORDS_PER_LED } from '../rig/led-table.ts';
import { type Detail, MAX_FEED_PIXELS } from './feed.ts';

/** Smaller pictures save little, and would make poor previews. */
const FEWEST_PIXELS = 480 * 270;
/** In every tile of this many pixels a side, most LEDs must keep a pixel to themselves. */
const TILE = 16;
const SHARE_KEPT = 2 / 3;
const FEWEST_JUDGED = 8;
const FEWEST_ROWS = 5;

const NO_LEDS: LedTable = { count: 0, words: new Uint16Array() };

/** The same object for as long as the rig and the canvas's size stay the same. */
export function detailOf({ width, height }: Size, leds = NO_LEDS): Detail {
  return detailFor(leds, width, height);
}

const detailFor = memoize((leds: LedTable, width: number, height: number): Detail => {
  const canvas = { width, height };
  const needed = halvedWhileEnough(canvas, leds);
  const scale = Math.min(1, Math.sqrt(MAX_FEED_PIXELS / (needed.width * needed.height)));
  const video = { width: Math.floor(needed.width * scale), height: Math.floor(needed.height * scale) };
  const [columns, rows] = [evenLines(leds, 0, width), evenLines(leds, 1, height)];
  const isWall = rows >= FEWEST_ROWS && columns >= FEWEST_ROWS && columns * rows <= MAX_FEED_PIXELS;
  return { video, grid: isWall ? { width: columns, height: rows } : video };
});

function halvedWhileEnough(canvas: Size, leds: LedTable): Size {
  const sizeAt = (shift: number) => ({
    width: Math.ceil(canvas.width / 2 ** shift),
    height: Math.ceil(canvas.height / 2 ** shift),
  });
  const isEnough = (shift: number) => {
    const { width, height } = sizeAt(shift);
    if (width * height < FEWEST_PIXELS) return false;
    const fine = occupied(canvas, leds, 0, TILE << shift);
    const coarse = occupied(canvas, leds, shift, TILE << shift);
    return fine.every((count, tile) => count < FEWEST_JUDGED || coarse[tile]! >= count * SHARE_KEPT);
  };
  let shift = 0;
  // Without LEDs the canvas is all there is to go by.
  while (leds.count > 0 && isEnough(shift + 1)) shift++;
  return sizeAt(shift);
}

/** For each tile of the canvas, how many of its cells, `2 ** shift` pixels a side, hold an LED. */
function occupied({ width, height }: Size, { count, words }: LedTable, shift: number, tile: number) {
  const [columns, tileColumns] = [(width >> shift) + 1, Math.ceil(width / tile)];
  const seen = new Uint8Array(columns * ((height >> shift) + 1));
  const counts = new Uint32Array(tileColumns * Math.ceil(height / tile));
  for (let at = 0; at < count * WORDS_PER_LED; at += WORDS_PER_LED) {
    const x = words[at]!;
    const y = words[at + 1]!;
    const cell = (y >> shift) * columns + (x >> shift);
    if (seen[cell] === 0) counts[Math.floor(y / tile) * tileColumns + Math.floor(x / tile)]!++;
    seen[cell] = 1;
  }
  return counts;
}

/** How many lines the LEDs lie in along an axis, if one is in each equal part of the canvas. Otherwise 0. */
function evenLines({ count, words }: LedTable, axis: 0 | 1, side: number): number {
  const used = new Uint8Array(side);
  for (let led = 0; led < count; led++) used[words[led * WORDS_PER_LED + axis]!] = 1;
  const lines = [...used.keys()].filter((pixel) => used[pixel]);
  const isEven = lines.every((pixel, line) => Math.floor(((pixel + 0.5) / side) * lines.length) === line);
  return isEven ? lines.length : 0;
}
