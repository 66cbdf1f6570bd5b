import { createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import { PIXEL_FONT_HEIGHT, pixelRows } from '../../engine/media/pixel-font.ts';

/** A font at one size, measured in the wall's cells. */
export interface Face {
  size: number;
  width(line: string): number;
  /** How far the ink of this text reaches above and below its baseline, and the space between lines. */
  heights(text: string): { above: number; below: number; gap: number };
  draw(context: SKRSContext2D, line: string, left: number, baseline: number): void;
}

/** `size` is how many cells a side each of its dots takes. */
export function pixelFace(size: number): Face {
  return {
    size,
    width: (line) => pixelRows(line)[0]!.length * size,
    heights: () => ({ above: PIXEL_FONT_HEIGHT * size, below: 0, gap: size }),
    draw(context, line, left, baseline) {
      pixelRows(line).forEach((dots, row) => {
        const top = baseline - (PIXEL_FONT_HEIGHT - row) * size;
        for (const { index, 0: run } of dots.matchAll(/#+/g)) {
          context.fillRect(left + index * size, top, run.length * size, size);
        }
      });
    },
  };
}

const USUAL = ['Noto Sans', 'DejaVu Sans', 'Liberation Sans', 'Helvetica Neue', 'Segoe UI', 'Arial'];
const ruler = createCanvas(1, 1).getContext('2d');

export const FAMILIES = GlobalFonts.families.map(({ family }) => family).sort();

/** The canvas looks for a missing character only in the families that it is given, so it is given all. */
const FALLBACKS = [
  ...USUAL.filter((family) => FAMILIES.includes(family)),
  ...FAMILIES.filter((family) => /sans|emoji/i.test(family)),
  ...FAMILIES,
];

export function findFamily(name: string): string | undefined {
  return FAMILIES.find((family) => family.toLowerCase() === name.toLowerCase());
}

export function installedFace(family: string | undefined, bold: boolean, size: number): Face {
  const families = [...new Set([family ?? [], FALLBACKS].flat())].filter((name) => !/[",]/.test(name));
  const font = `${bold ? 'bold ' : ''}${size}px ${families.map((name) => `"${name}"`).join(', ')}`;
  const measure = (text: string) => {
    if (ruler.font !== font) ruler.font = font;
    return ruler.measureText(text);
  };
  return {
    size,
    width: (line) => (line ? Math.ceil(measure(line).width) : 0),
    heights(text) {
      // With every digit counted, a clock keeps its size and place as it runs.
      const parts = ['0123456789', ...(text.match(/\S+/g) ?? [])].map(measure);
      return {
        above: Math.ceil(Math.max(...parts.map((part) => part.actualBoundingBoxAscent))),
        below: Math.ceil(Math.max(...parts.map((part) => part.actualBoundingBoxDescent))),
        gap: Math.ceil(size * 0.15),
      };
    },
    draw(context, line, left, baseline) {
      context.font = font;
      context.fillText(line, left, baseline);
    },
  };
}
