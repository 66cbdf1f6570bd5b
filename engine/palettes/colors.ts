import { formatHex, formatHex8, rgb, type Rgb } from 'culori';
import { invalidField } from '../refusal.ts';

// Wide enough for the rounding in a colour copied from an oklch() picker.
const GAMUT_TOLERANCE = 0.01;

/** Red, green, blue and alpha from 0 to 1, or what is wrong with the text. */
export function readColor(css: string): number[] | string {
  const color = parseColor(css);
  if (!color) return `"${css}" is not a CSS colour`;
  const components = [color.r ?? 0, color.g ?? 0, color.b ?? 0, color.alpha ?? 1];
  if (!components.every((value) => value >= -GAMUT_TOLERANCE && value <= 1 + GAMUT_TOLERANCE)) {
    return `"${css}" is outside sRGB; ${formatHex(color)} is close`;
  }
  return components.map((value) => Math.min(1, Math.max(0, value)));
}

function parseColor(css: string): Rgb | undefined {
  try {
    return rgb(css.trim().toLowerCase());
  } catch {
    // culori throws on some malformed functions, and returns nothing for the rest.
    return undefined;
  }
}

export function writeColor([r = 0, g = 0, b = 0, alpha = 1]: readonly number[]): string {
  return (alpha < 1 ? formatHex8 : formatHex)({ mode: 'rgb', r, g, b, alpha });
}

export function checkOpaqueColor(css: string, field: string): void {
  const hint = 'Give opaque CSS colours, such as "#ff8000", "teal" or "hsl(200 100% 50%)".';
  const color = readColor(css);
  if (typeof color === 'string') throw invalidField(field, color, hint);
  if (color[3]! < 1) throw invalidField(field, `"${css}" is not opaque`, hint);
}

export function checkPaletteColors(colors: readonly string[], field: string): void {
  colors.forEach((css, index) => checkOpaqueColor(css, `${field}.${index}`));
}
