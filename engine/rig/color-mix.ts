import { AMBER_GREEN, LEVEL, valueOfLevel } from './personality.ts';
import type { Personality, UnitEmitter } from './personality.ts';

const GOLDEN_SECTION = 0.618034;

const levels = new Float64Array(Object.keys(LEVEL).length);
levels[LEVEL.full] = 1;

/** Units that are worked out channel by channel. One that is cut by a packet's edge is a piece of its own. */
export interface Piece {
  personality: Personality;
  /** Where the first unit's first channel lies in the packets, or would. */
  offset: number;
  firstLed: number;
  count: number;
  /** The channels of a unit that are in this packet. */
  from: number;
  to: number;
  /** Those of them that the canvas does not drive. */
  resting: number[];
}

/** What a frame needs besides its LEDs. */
export interface FrameLevels {
  master: number;
  /** From 0 up to 1, and far from the last frame's. */
  ditherPhase: number;
}

export function nextDitherPhase(phase: number): number {
  return (phase + GOLDEN_SECTION) % 1;
}

export function mixPiece(piece: Piece, leds: Int32Array, frame: FrameLevels, bytes: Uint8Array): void {
  const { personality, count, from, to, resting } = piece;
  const { channels, emitters, ledsPerEmitter } = personality;
  const wide = ledsPerEmitter === 2;
  const dithers = wide && personality.dither;
  for (let unit = 0, at = piece.offset, led = piece.firstLed; unit < count; unit++, at += channels.length) {
    for (const channel of resting) bytes[at + channel] = channels[channel]!.rest;
    for (const emitter of emitters) {
      const high = leds[led]!;
      const low = leds[led + ledsPerEmitter - 1]!;
      // Taking one byte for both halves scales it to 16 bits exactly.
      for (let color = 0, shift = 0; color < 4; color++, shift += 8) {
        levels[color] = ((((high >> shift) & 255) << 8) | ((low >> shift) & 255)) / 65_535;
      }
      if (wide) convert(emitter, personality);
      // Neighbours dither out of step, or a dim wall would flicker as one.
      const rounding = dithers ? 0.01 + 0.98 * ((frame.ditherPhase + led * 0.3774) % 1) : 0.5;
      for (const control of emitter.driven) {
        const { source, mastered, coarse, fine } = control;
        const level = levels[source!]! * (mastered ? frame.master : 1);
        const value = (valueOfLevel(control, level) + rounding) | 0;
        if (coarse >= from && coarse < to) bytes[at + coarse] = fine === undefined ? value : value >> 8;
        if (fine !== undefined && fine >= from && fine < to) bytes[at + fine] = value;
      }
      led += ledsPerEmitter;
    }
  }
}

/** Writes the channels that have a dark value, and leaves the others as they are. */
export function darkenPiece(
  { personality: { channels }, offset, count, from, to }: Piece,
  bytes: Uint8Array,
) {
  for (let channel = from; channel < to; channel++) {
    const { dark } = channels[channel]!;
    if (dark === undefined) continue;
    for (let unit = 0; unit < count; unit++) bytes[offset + unit * channels.length + channel] = dark;
  }
}

/** From the renderer's red, green, blue and white to the other levels. */
function convert({ extractsAmber, extractsWhite, relative }: UnitEmitter, { extraction }: Personality): void {
  const red = levels[LEVEL.red]!;
  const green = levels[LEVEL.green]!;
  const blue = levels[LEVEL.blue]!;
  const most = Math.max(red, green, blue);
  const chroma = most - Math.min(red, green, blue);
  levels[LEVEL.brightness] = most;

  // Two whites share one level, by how far the colour leans to red or to blue.
  const white = extractsWhite ? levels[LEVEL.white]! : most;
  const whole = extractsWhite ? most + white : most;
  const warmth = whole > 0 ? 0.5 + (red - blue) / (2 * whole) : 0.5;
  levels[LEVEL.warm] = white * warmth;
  levels[LEVEL.cool] = white * (1 - warmth);

  // Black has no colour, so filters that give only the colour open.
  const open = relative ? most : 1;
  levels[LEVEL.cyan] = open > 0 ? 1 - red / open : 0;
  levels[LEVEL.magenta] = open > 0 ? 1 - green / open : 0;
  levels[LEVEL.yellow] = open > 0 ? 1 - blue / open : 0;

  const sixths =
    most === red ? green - blue : most === green ? blue - red + 2 * chroma : red - green + 4 * chroma;
  levels[LEVEL.hue] = chroma > 0 ? sixths / chroma / 6 + (sixths < 0 ? 1 : 0) : 0;
  levels[LEVEL.saturation] = chroma > 0 ? chroma / most : 0;

  if (!extractsAmber) return;
  // Amber takes only the yellow part that is left over beyond grey, or white would turn amber and blue.
  const amber = Math.max(0, Math.min(red - blue, (green - blue) / AMBER_GREEN)) * extraction;
  levels[LEVEL.amber] = amber;
  levels[LEVEL.red] = red - amber;
  levels[LEVEL.green] = green - amber * AMBER_GREEN;
}
