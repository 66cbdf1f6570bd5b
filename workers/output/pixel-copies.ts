import type { Block } from '../../engine/formats/packets/protocol.ts';
import { runEnd, type Run } from '../../engine/rig/routes.ts';

const COPY_WORDS = 4;

/**
 * Cuts runs at the edges of blocks, into a table of: byte offset in the packets, first LED, LED count and
 * channels per pixel. `dataOffsets` says where each block's channels lie in the packets.
 */
export function planCopies(
  blocks: readonly Block[],
  runs: readonly Run[],
  dataOffsets: number[],
): Int32Array {
  const copies: number[] = [];
  let passed = 0;
  blocks.forEach(({ start, length }, index) => {
    while (passed < runs.length && runEnd(runs[passed]!) <= start) passed++;
    for (let at = passed; at < runs.length && runs[at]!.start < start + length; at++) {
      const run = runs[at]!;
      const size = run.channelsPerPixel;
      const from = Math.max(0, Math.ceil((start - run.start) / size));
      const to = Math.min(run.ledCount, Math.floor((start + length - run.start) / size));
      const offset = dataOffsets[index]! + run.start + from * size - start;
      if (to > from) copies.push(offset, run.firstLed + from, to - from, size);
    }
  });
  return Int32Array.from(copies);
}

/** `leds` holds one little-endian word per LED: red in the lowest byte, white in the highest. */
export function copyPixels(copies: Int32Array, leds: Int32Array, packets: DataView): void {
  for (let at = 0; at < copies.length; at += COPY_WORDS) {
    const first = copies[at + 1]!;
    const end = first + copies[at + 2]!;
    if (copies[at + 3] === 3) copyRgb(leds, first, end, packets, copies[at]!);
    else copyRgbw(leds, first, end, packets, copies[at]!);
  }
}

export function darkenPixels(copies: Int32Array, packets: Uint8Array): void {
  for (let at = 0; at < copies.length; at += COPY_WORDS) {
    packets.fill(0, copies[at], copies[at]! + copies[at + 2]! * copies[at + 3]!);
  }
}

function copyRgb(leds: Int32Array, led: number, end: number, packets: DataView, offset: number): void {
  // Four LEDs make three words. A DataView takes them at any alignment.
  for (; led + 4 <= end; led += 4, offset += 12) {
    const b = leds[led + 1]!;
    const c = leds[led + 2]!;
    packets.setInt32(offset, (leds[led]! & 0xffffff) | (b << 24), true);
    packets.setInt32(offset + 4, ((b >> 8) & 0xffff) | (c << 16), true);
    packets.setInt32(offset + 8, ((c >> 16) & 0xff) | (leds[led + 3]! << 8), true);
  }
  for (; led < end; led++, offset += 3) {
    packets.setInt16(offset, leds[led]!, true);
    packets.setInt8(offset + 2, leds[led]! >> 16);
  }
}

function copyRgbw(leds: Int32Array, led: number, end: number, packets: DataView, offset: number): void {
  for (; led < end; led++, offset += 4) packets.setInt32(offset, leds[led]!, true);
}
