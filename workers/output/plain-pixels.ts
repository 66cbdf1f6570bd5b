/** For each channel in turn, a byte that says how far to shift an LED's word to reach its colour. */
export function packOrder(shuffle: readonly number[]): number {
  return shuffle.reduce((order, color, channel) => order | ((color * 8) << (channel * 8)), 0);
}

const RGB = packOrder([0, 1, 2]);
const RGBW = packOrder([0, 1, 2, 3]);

/** Copies the LEDs from `led` up to `end` as pixels of `size` channels, 3 or 4, a word at a time. */
export function copyPlainPixels(
  leds: Int32Array,
  led: number,
  end: number,
  size: number,
  order: number,
  packets: DataView,
  offset: number,
): void {
  if (size === 3) copyThrees(leds, led, end, order, packets, offset);
  else if (order === RGBW) for (; led < end; led++, offset += 4) packets.setInt32(offset, leds[led]!, true);
  else copyFours(leds, led, end, order, packets, offset);
}

function copyThrees(
  leds: Int32Array,
  led: number,
  end: number,
  order: number,
  packets: DataView,
  at: number,
) {
  // Four LEDs make three words. A DataView takes them at any alignment.
  for (; order === RGB && led + 4 <= end; led += 4, at += 12) {
    const b = leds[led + 1]!;
    const c = leds[led + 2]!;
    packets.setInt32(at, (leds[led]! & 0xffffff) | (b << 24), true);
    packets.setInt32(at + 4, ((b >> 8) & 0xffff) | (c << 16), true);
    packets.setInt32(at + 8, ((c >> 16) & 0xff) | (leds[led + 3]! << 8), true);
  }
  // A shift reads only the lowest five bits of its count.
  const second = order >> 8;
  const third = order >> 16;
  for (; led + 4 <= end; led += 4, at += 12) {
    const a = leds[led]!;
    const b = leds[led + 1]!;
    const c = leds[led + 2]!;
    const d = leds[led + 3]!;
    packets.setInt32(at, word(a >> order, a >> second, a >> third, b >> order), true);
    packets.setInt32(at + 4, word(b >> second, b >> third, c >> order, c >> second), true);
    packets.setInt32(at + 8, word(c >> third, d >> order, d >> second, d >> third), true);
  }
  for (; led < end; led++, at += 3) {
    packets.setInt8(at, leds[led]! >> order);
    packets.setInt8(at + 1, leds[led]! >> second);
    packets.setInt8(at + 2, leds[led]! >> third);
  }
}

function copyFours(leds: Int32Array, led: number, end: number, order: number, packets: DataView, at: number) {
  const second = order >> 8;
  const third = order >> 16;
  const fourth = order >> 24;
  for (; led < end; led++, at += 4) {
    const a = leds[led]!;
    packets.setInt32(at, word(a >> order, a >> second, a >> third, a >> fourth), true);
  }
}

function word(a: number, b: number, c: number, d: number): number {
  return (a & 255) | ((b & 255) << 8) | ((c & 255) << 16) | (d << 24);
}
