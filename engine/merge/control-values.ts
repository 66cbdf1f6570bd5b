import { memoize } from '../memoize.ts';
import { readColor } from '../palettes/colors.ts';
import { mixPiece } from '../rig/color-mix.ts';
import type { Mounted } from '../rig/mounting.ts';
import { LEVEL, type Personality, type UnitControl, valueOfLevel } from '../rig/personality.ts';

// A control's value has 16 bits if it has a fine channel, and otherwise 8.

/** This power of the dimmer is 0 at 0 and as good as 1 above: a shutter has nothing in between. */
const SWITCH_EXPONENT = 1e-12;

export function widen({ fine }: UnitControl, byte: number): number {
  return fine === undefined ? byte : byte * 257;
}

export function valueIn(bytes: Uint8Array, { coarse, fine }: UnitControl): number {
  return fine === undefined ? bytes[coarse]! : bytes[coarse]! * 256 + bytes[fine]!;
}

/** Its value in a blackout, if it has one. */
export function darkValue({ channels }: Personality, control: UnitControl): number | undefined {
  const { dark } = channels[control.coarse]!;
  return dark === undefined ? undefined : widen(control, dark);
}

/** Whether an emitter's brightness is in this control, which is then where caps and virtual dimmers act. */
export function carriesBrightness(personality: Personality, control: UnitControl): boolean {
  if (control.kind === 'subtractive') return darkValue(personality, control) !== undefined;
  return control.kind === 'light' || control.source === LEVEL.brightness;
}

/** Its value for an attribute's level, under the fixture's brightness cap. */
export function cappedValue({ personality, fixture }: Mounted, control: UnitControl, level: number): number {
  const capped = control.kind !== 'subtractive' && carriesBrightness(personality, control);
  return valueOfLevel(control, capped ? level * (fixture.maxBrightness ?? 1) : level);
}

/** How far from its dark value the fixture's brightness cap lets it go. */
export function reachOf({ personality, fixture }: Mounted, control: UnitControl): number {
  const { maxBrightness = 1 } = fixture;
  if (maxBrightness === 1 || !carriesBrightness(personality, control)) return Infinity;
  const [low, high] = control.range ?? [0, 255];
  return Math.round(widen(control, Math.abs(high - low)) * maxBrightness);
}

/** The power of the master dimmer that it follows, as it does under the canvas; 0 if it follows none. */
export function dimmerExponent({ personality, gamma }: Mounted, control: UnitControl): number {
  if (control.mastered) return 1;
  if (control.closed !== undefined) return SWITCH_EXPONENT;
  const undimmed = control.emitter === undefined || personality.emitters[control.emitter]!.undimmed;
  return !undimmed && carriesBrightness(personality, control) ? gamma : 0;
}

/** Red, green and blue of a CSS colour that has been checked. */
export const rgbOf = (css: string) => (readColor(css) as number[]).slice(0, 3);

/** One unit's channels when the canvas under it is `rgb`: the renderer's finishing, with `gain` on top. */
export const unitBytes = memoize((mounted: Mounted, rgb: readonly number[], gain: number): Uint8Array => {
  const { personality, gamma, fixture } = mounted;
  const curved = rgb.map((level) => level ** gamma);
  const wide = personality.ledsPerEmitter === 2;
  const leds = personality.emitters.flatMap(({ extractsWhite }) => {
    const white = extractsWhite ? Math.min(...curved) * personality.extraction : 0;
    const levels = [...curved.map((level) => level - white), white].map((level, color) => {
      const gains = (fixture.whiteBalance?.[color] ?? 1) * (fixture.maxBrightness ?? 1) * gain;
      return Math.round(level * gains * (wide ? 65_535 : 255));
    });
    const word = (shift: number) =>
      levels.reduce((sum, level, color) => sum | (((level >> shift) & 255) << (8 * color)), 0);
    return wide ? [word(8), word(0)] : word(0);
  });
  const bytes = new Uint8Array(personality.channels.length);
  const unit = { offset: 0, firstLed: 0, count: 1, from: 0, to: bytes.length, resting: [] };
  mixPiece({ ...unit, personality }, Int32Array.from(leds), { master: 1, ditherPhase: 0.5 }, bytes);
  return bytes;
});
