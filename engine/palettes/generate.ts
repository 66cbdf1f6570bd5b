import { formatHex, hsv, interpolate, samples, type Rgb } from 'culori';
import { invalidField } from '../refusal.ts';
import { checkPaletteColors, readColor } from './colors.ts';
import type { ColorScheme } from './schema.ts';

const ANALOGOUS_DEGREES = 80;

/** Hues turn in HSV, which keeps a full-strength colour at full strength, as LEDs want. */
export function generateColors(scheme: ColorScheme, colors: string[], count: number): string[] {
  checkPaletteColors(colors, 'colors');
  const given = colors.map(toRgb);
  if (scheme === 'gradient') {
    if (given.length < 2)
      throw invalidField('colors', 'a gradient needs two or more', 'Add the colour to end on.');
    atLeast(given.length, count, `a gradient through ${given.length} colours`);
    return gradient(given, count);
  }
  if (given.length > 1)
    throw invalidField('colors', `${scheme} takes one colour`, 'Only gradient takes several.');
  const { h, s, v } = hsv(given[0]!);
  if (scheme === 'monochrome') {
    // From a dark shade up to the colour at full brightness, and on to a tint.
    const tone = (t: number) => ({
      s: s * Math.min(1, 2.5 - 2 * t),
      v: Math.min(1, 0.15 + (0.85 * t) / 0.75),
    });
    return samples(count).map((t) => formatHex({ mode: 'hsv', h, ...tone(t) }));
  }
  if (h === undefined) {
    throw invalidField('colors.0', `has no hue for ${scheme} to turn`, 'Give a colour, or use monochrome.');
  }
  const turned = (degrees: number, shade = 1) => formatHex({ mode: 'hsv', h: h + degrees, s, v: v * shade });
  if (scheme === 'analogous') return samples(count).map((t) => turned((t - 0.5) * ANALOGOUS_DEGREES));
  const hues = scheme === 'triadic' ? 3 : 2;
  atLeast(hues, count, scheme);
  // Spare places go to shades, and those of the first two hues meet: bright opposites would blend through grey.
  return shares(count, hues).flatMap((share, hue) => {
    const shades = Array.from({ length: share }, (_, i) => turned((hue * 360) / hues, 1 - i / share));
    return hue === 1 ? shades.reverse() : shades;
  });
}

/** Every given colour is kept as a stop. */
function gradient(given: Rgb[], count: number): string[] {
  const between = shares(count - 1, given.length - 1).flatMap((share, leg) => {
    const blend = interpolate(given.slice(leg, leg + 2), 'oklab');
    return Array.from({ length: share }, (_, i) => blend(i / share));
  });
  return [...between, given.at(-1)!].map((color) => formatHex(color));
}

/** `total` split as evenly as whole numbers allow. */
function shares(total: number, parts: number): number[] {
  return Array.from({ length: parts }, (_, i) => Math.ceil((total - i) / parts));
}

function atLeast(least: number, count: number, what: string): void {
  if (count < least)
    throw invalidField('count', `must be at least ${least} for ${what}`, 'Ask for more colours.');
}

function toRgb(css: string): Rgb {
  const [r, g, b] = readColor(css) as [number, number, number, number];
  return { mode: 'rgb', r, g, b };
}
