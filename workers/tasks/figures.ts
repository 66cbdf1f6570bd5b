import type { Picture } from '../render/contract.ts';

/** With the usual gamma, a channel below this is sent as 0. */
const DARKEST_LIT = 15;
const MOST_PIXELS_READ = 100_000;
const MOST_COLORS = 5;
const LEAST_COLOR_SHARE = 0.01;

export interface Figures {
  meanBrightness: number;
  mainColors: { color: string; share: number }[];
  blackShare: number;
  clippedShare: number;
}

export function figuresOf(pictures: Picture[]): Figures {
  // Four levels a channel are coarse enough for a gradient to have main colours at all.
  const bins = Array.from({ length: 64 }, () => ({ count: 0, red: 0, green: 0, blue: 0 }));
  let [total, brightness, black, clipped] = [0, 0, 0, 0];
  for (const { width, height, pixels } of pictures) {
    const step = Math.ceil((width * height * pictures.length) / MOST_PIXELS_READ);
    for (let y = 0; y < height; y++) {
      // Each row starts one further on, so that stripes cannot hide between the pixels read.
      for (let x = y % Math.min(step, width); x < width; x += step) {
        const at = (y * width + x) * 4;
        const red = pixels[at]!;
        const green = pixels[at + 1]!;
        const blue = pixels[at + 2]!;
        const strongest = Math.max(red, green, blue);
        total++;
        brightness += strongest / 255;
        if (strongest < DARKEST_LIT) black++;
        if (strongest === 255) clipped++;
        const bin = bins[(red >> 6) * 16 + (green >> 6) * 4 + (blue >> 6)]!;
        bin.count++;
        bin.red += red;
        bin.green += green;
        bin.blue += blue;
      }
    }
  }
  const share = (amount: number) => Math.round((amount / total) * 1000) / 1000;
  const mainColors = bins
    .filter(({ count }) => share(count) >= LEAST_COLOR_SHARE)
    .sort((a, b) => b.count - a.count)
    .slice(0, MOST_COLORS)
    .map(({ count, red, green, blue }) => ({
      color: `#${Buffer.from([red, green, blue].map((sum) => Math.round(sum / count))).toString('hex')}`,
      share: share(count),
    }));
  return {
    meanBrightness: share(brightness),
    mainColors,
    blackShare: share(black),
    clippedShare: share(clipped),
  };
}
