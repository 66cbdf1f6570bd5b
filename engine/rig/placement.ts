import type { Size } from '../plan/plan.ts';
import type { ChannelMap, MappedFixture } from './channel-map.ts';
import * as led from './led-table.ts';
import type { Mounted } from './mounting.ts';
import { canvasPositions, pixelArea } from './positions.ts';

/** Keeps a position on a pixel's edge in that pixel, although 0.29 × 100 is 28.999… in binary. */
const ROUNDING_MARGIN = 1e-9;
const WORDS_PER_AREA = 2;
const TAP_COUNTS = [8, 16, 32];

/** The last table, from which the next one copies the fixtures that have not changed. */
let previous: { table: led.LedTable; canvas: Size; fixtures: MappedFixture[] } | undefined;

export function placeLeds({ fixtures, ledCount, firstAreaLed }: ChannelMap, canvas: Size): led.LedTable {
  const table = led.createLedTable(ledCount);
  if (fixtures.some(({ mounted }) => gainsOf(mounted))) {
    table.gains = led.createLedWords(ledCount, led.WORDS_PER_LED).fill(led.FULL_GAIN);
  }
  if (firstAreaLed !== undefined) {
    table.areas = { firstLed: firstAreaLed, sizes: led.createLedWords(ledCount, WORDS_PER_AREA), taps: 0 };
  }
  const sameCanvas = previous?.canvas.width === canvas.width && previous.canvas.height === canvas.height;
  const placedAt = new Map<Mounted, number>();
  if (sameCanvas) for (const { mounted, firstLed } of previous!.fixtures) placedAt.set(mounted, firstLed);

  let longestSide = 0;
  for (const { mounted, firstLed } of fixtures) {
    const from = placedAt.get(mounted);
    if (from === undefined) place(table, firstLed, mounted, canvas);
    else copy(previous!.table, from, table, firstLed, mounted);
    const gains = gainsOf(mounted);
    if (gains) repeat(table.gains!, firstLed, mounted.ledCount, gains);
    if (mounted.averages) longestSide = Math.max(longestSide, longestSideOf(table, firstLed, mounted));
  }
  if (table.areas) table.areas.taps = TAP_COUNTS.find((taps) => taps >= longestSide) ?? TAP_COUNTS.at(-1)!;
  previous = { table, canvas, fixtures };
  return table;
}

function place({ words, areas }: led.LedTable, firstLed: number, mounted: Mounted, canvas: Size): void {
  const positions = canvasPositions(mounted, canvas);
  const area = mounted.averages ? pixelArea(mounted, canvas, positions) : undefined;
  // An area reaches from the middle of its first pixel to the middle of its last.
  const reachX = Math.max(0, (area?.width ?? 0) / 2 - 0.5);
  const reachY = Math.max(0, (area?.height ?? 0) / 2 - 0.5);
  const [lastX, lastY] = [canvas.width - 1, canvas.height - 1];
  const gamma = Math.round(mounted.gamma * led.GAMMA_SCALE);
  const styles = stylesOf(mounted);
  const { ledsPerEmitter } = mounted.personality;
  for (let at = 0, index = firstLed, style = 0; at < positions.length; at += 2) {
    const x = pixelAt(positions[at]! - reachX, lastX);
    const y = pixelAt(positions[at + 1]! - reachY, lastY);
    for (let half = 0; half < ledsPerEmitter; half++, index++) {
      words[index * led.WORDS_PER_LED] = x;
      words[index * led.WORDS_PER_LED + 1] = y;
      words[index * led.WORDS_PER_LED + 2] = gamma;
      words[index * led.WORDS_PER_LED + 3] = styles[style]!;
      if (++style === styles.length) style = 0;
      if (!area) continue;
      areas!.sizes[index * WORDS_PER_AREA] = pixelAt(positions[at]! + reachX, lastX) - x + 1;
      areas!.sizes[index * WORDS_PER_AREA + 1] = pixelAt(positions[at + 1]! + reachY, lastY) - y + 1;
    }
  }
}

/** A position off the canvas takes the nearest pixel, and NaN the first. */
function pixelAt(position: number, last: number): number {
  return position >= last ? last : position > 0 ? (position + ROUNDING_MARGIN) | 0 : 0;
}

/** One for each LED of a unit. */
function stylesOf({ personality }: Mounted): number[] {
  const { emitters, ledsPerEmitter, extraction, dither } = personality;
  const halves = ledsPerEmitter === 2 ? [led.HIGH_BYTES, led.LOW_BYTES] : [dither ? led.DITHER : 0];
  return emitters.flatMap(({ extractsWhite, undimmed }) => {
    const white = extractsWhite ? Math.round(extraction * led.EXTRACT_WHITE) : 0;
    return halves.map((half) => white | half | (undimmed ? led.UNDIMMED : 0));
  });
}

function gainsOf({ fixture: { whiteBalance, maxBrightness = 1 } }: Mounted): number[] | undefined {
  if (maxBrightness === 1 && (!whiteBalance || whiteBalance.every((gain) => gain === 1))) return undefined;
  return [0, 1, 2, 3].map((color) =>
    Math.round((whiteBalance?.[color] ?? 1) * maxBrightness * led.FULL_GAIN),
  );
}

function repeat(words: Uint16Array, firstLed: number, count: number, pattern: number[]): void {
  const [start, end] = [firstLed * pattern.length, (firstLed + count) * pattern.length];
  words.set(pattern, start);
  for (let done = pattern.length; start + done < end; done *= 2) {
    words.copyWithin(start + done, start, Math.min(start + done, end - done));
  }
}

function copy(from: led.LedTable, fromLed: number, to: led.LedTable, toLed: number, mounted: Mounted): void {
  const move = (source: Uint16Array, target: Uint16Array, width: number) =>
    target.set(source.subarray(fromLed * width, (fromLed + mounted.ledCount) * width), toLed * width);
  move(from.words, to.words, led.WORDS_PER_LED);
  if (mounted.averages) move(from.areas!.sizes, to.areas!.sizes, WORDS_PER_AREA);
}

function longestSideOf({ areas }: led.LedTable, firstLed: number, { ledCount }: Mounted): number {
  let longest = 0;
  for (let at = firstLed * WORDS_PER_AREA; at < (firstLed + ledCount) * WORDS_PER_AREA; at++) {
    longest = Math.max(longest, areas!.sizes[at]!);
  }
  return longest;
}
