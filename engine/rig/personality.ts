import type { Control } from '../fixture-types/controls.ts';

// Types and numbers only: the output thread loads this file.

/** `light` emits, `intensity` dims what others emit, `subtractive` filters, and `dead` must stay at rest. */
export type ChannelKind = 'light' | 'intensity' | 'subtractive' | 'other' | 'dead';

/** The levels that an emitter's canvas colour gives. The first four are the renderer's, in its order. */
// prettier-ignore
export const LEVEL = {
  red: 0, green: 1, blue: 2, white: 3, amber: 4, warm: 5, cool: 6, brightness: 7,
  cyan: 8, magenta: 9, yellow: 10, hue: 11, saturation: 12, none: 13, full: 14,
} as const;

/** Amber light, in shares of the red and green LEDs. */
export const AMBER_GREEN = 0.5;

/** One attribute, in one channel or two. Its offsets and its emitter count from 0 within the unit. */
export interface UnitControl extends Control {
  kind: ChannelKind;
  /** The `LEVEL` that it follows. Without one it stays at rest. */
  source: number | undefined;
  /** The output multiplies it by the master dimmer. */
  mastered: boolean;
}

export interface UnitChannel {
  control: UnitControl;
  byte: 'coarse' | 'fine';
  /** Sent while nothing drives it. */
  rest: number;
  /** Sent in a blackout. A channel without one is left as it is. */
  dark: number | undefined;
}

export interface UnitEmitter {
  /** Its own controls that follow the canvas. The first emitter also has the shared ones. */
  driven: UnitControl[];
  /** A dimmer channel carries the master, so the renderer must not apply it too. */
  undimmed: boolean;
  extractsWhite: boolean;
  /** It follows levels that are worked out from the renderer's. The next three say which. */
  converts: boolean;
  extractsAmber: boolean;
  tunable: boolean;
  tinted: boolean;
  /** A dimmer channel carries its brightness, so its filters give only the colour. */
  relative: boolean;
}

/** What the channels of one unit mean. A unit is one pixel, or a whole fixture whose channels do not repeat. */
export interface Personality {
  /** In wire order. */
  channels: UnitChannel[];
  controls: UnitControl[];
  emitters: UnitEmitter[];
  /** 2 where an emitter is read from the renderer in 16 bits, high bytes first; otherwise 1. */
  ledsPerEmitter: number;
  /** For a plain 8-bit pixel: the byte of its LED that each channel takes. */
  shuffle: number[] | undefined;
  /** From 0 to 1. */
  extraction: number;
  dither: boolean;
}

export function ledsPerUnit({ emitters, ledsPerEmitter }: Personality): number {
  return emitters.length * ledsPerEmitter;
}

/** A level from 0 to 1 as the control's value, unrounded: of 16 bits if it has a fine channel, else of 8. */
export function valueOfLevel({ range, fine }: Control, level: number): number {
  const byte = range ? range[0] + (range[1] - range[0]) * level : 255 * level;
  return fine === undefined ? byte : byte * 257;
}

/** The level that a control has in `bytes`, where its unit begins at `offset`. */
export function levelOfBytes({ range, coarse, fine }: Control, bytes: ArrayLike<number>, offset: number) {
  const high = bytes[offset + coarse]!;
  const byte = fine === undefined ? high : (high * 256 + bytes[offset + fine]!) / 257;
  const level = range ? (byte - range[0]) / (range[1] - range[0] || 1) : byte / 255;
  return Math.min(1, Math.max(0, level));
}
