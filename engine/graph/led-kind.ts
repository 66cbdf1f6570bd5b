import { DITHER, EXTRACT_WHITE, GAMMA_SCALE, type LedTable } from '../rig/led-table.ts';
import { gammaCurve } from './gamma-curve.ts';

/**
 * What a program must be able to do for a rig's LEDs. Each kind can draw those before it too.
 * - `alike`: they share one gamma, and those that extract white share the amount.
 * - `simple`: each has its own gamma and white extraction, but nothing more.
 * - `any`: gains, areas, dither, 16 bits, or a dimmer of their own.
 */
export const LED_KINDS = ['alike', 'simple', 'any'] as const;
export type LedKind = (typeof LED_KINDS)[number];

/** Set in the place of an LED that extracts white, so that a program for `alike` LEDs reads no styles. */
export const WHITE_BIT = 31;

export interface LedTraits {
  kind: LedKind;
  dithers: boolean;
  /** For `alike` LEDs. */
  curve: readonly number[];
  whiteShare: number;
}

export const PICTURE_TRAITS: LedTraits = {
  kind: 'alike',
  dithers: false,
  curve: gammaCurve(1)!,
  whiteShare: 0,
};

/** The table as programs read it: a word of x and y for each LED, and a word of gamma and style. */
export function splitLeds({ words }: LedTable): Record<'places' | 'styles', Int32Array> {
  const pairs = new Int32Array(words.buffer, words.byteOffset, words.length / 2);
  const places = new Int32Array(pairs.length / 2);
  const styles = new Int32Array(places.length);
  for (let led = 0; led < places.length; led++) {
    const style = (styles[led] = pairs[2 * led + 1]!);
    places[led] = pairs[2 * led]! | ((style >> 16) & EXTRACT_WHITE ? 1 << WHITE_BIT : 0);
  }
  return { places, styles };
}

export function traitsOf({ gains, areas }: LedTable, styles: Int32Array): LedTraits {
  const distinct = new Set<number>();
  // A style of zero pads a row.
  for (let led = 0, last = 0; led < styles.length; led++) {
    if (styles[led] !== last && styles[led] !== 0) distinct.add((last = styles[led]!));
  }
  const [gamma = GAMMA_SCALE, ...otherGammas] = new Set([...distinct].map((style) => style & 0xffff));
  const flags = [...distinct].map((style) => style >> 16).filter(Boolean);
  const curve = otherGammas.length === 0 && flags.length <= 1 && gammaCurve(gamma / GAMMA_SCALE);
  if (gains || areas || flags.some((flag) => flag > EXTRACT_WHITE))
    return { ...PICTURE_TRAITS, kind: 'any', dithers: flags.some((flag) => flag & DITHER) };
  if (!curve) return { ...PICTURE_TRAITS, kind: 'simple' };
  return { kind: 'alike', dithers: false, curve, whiteShare: (flags[0] ?? 0) / EXTRACT_WHITE };
}

export function broaderKind(a: LedKind, b: LedKind): LedKind {
  return LED_KINDS.indexOf(a) > LED_KINDS.indexOf(b) ? a : b;
}
