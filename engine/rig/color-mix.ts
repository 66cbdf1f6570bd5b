import { AMBER_GREEN, LEVEL, valueOfLevel } from './personality.ts';
import type { Personality, UnitEmitter } from './personality.ts';

const GOLDEN_SECTION = 0.618034;
const { red: RED, green: GREEN, blue: BLUE, white: WHITE, amber: AMBER, brightness: BRIGHTNESS } = LEVEL;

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
    // Counted loops: iterators take twice as long here.
    for (let index = 0; index < resting.length; index++) {
      const { rest, control } = channels[resting[index]!]!;
      bytes[at + resting[index]!] = frame.master > 0 ? rest : (control.closed ?? rest);
    }
    for (let index = 0; index < emitters.length; index++) {
      const emitter = emitters[index]!;
      const high = leds[led]!;
      const low = leds[led + ledsPerEmitter - 1]!;
      // Taking one byte for both halves scales it to 16 bits exactly.
      for (let color = 0, shift = 0; color < 4; color++, shift += 8) {
        levels[color] = ((((high >> shift) & 255) << 8) | ((low >> shift) & 255)) * (1 / 65_535);
      }
      if (emitter.converts) convert(emitter, personality);
      // Neighbours dither out of step, or a dim wall would flicker as one.
      const phase = frame.ditherPhase + led * 0.3774;
      const rounding = dithers ? 0.01 + 0.98 * (phase - Math.floor(phase)) : 0.5;
      for (let drive = 0; drive < emitter.driven.length; drive++) {
        const control = emitter.driven[drive]!;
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

/** From the renderer's red, green, blue and white to the other levels that an emitter follows. */
function convert(emitter: UnitEmitter, { extraction }: Personality): void {
  const red = levels[RED]!;
  const green = levels[GREEN]!;
  const blue = levels[BLUE]!;
  levels[BRIGHTNESS] = Math.max(red, green, blue);
  if (emitter.tunable) shareWhite(emitter);
  if (emitter.tinted) tint(emitter);
  if (!emitter.extractsAmber) return;
  // Amber takes only the yellow part that is left over beyond grey, or white would turn amber and blue.
  const amber = Math.max(0, Math.min(red - blue, (green - blue) / AMBER_GREEN)) * extraction;
  levels[AMBER] = amber;
  levels[RED] = red - amber;
  levels[GREEN] = green - amber * AMBER_GREEN;
}

/** Two whites share one level, by how far the colour leans to red or to blue. */
function shareWhite({ extractsWhite }: UnitEmitter): void {
  const white = levels[extractsWhite ? WHITE : BRIGHTNESS]!;
  const whole = levels[BRIGHTNESS]! + (extractsWhite ? white : 0);
  const warmth = whole > 0 ? 0.5 + (levels[RED]! - levels[BLUE]!) / (2 * whole) : 0.5;
  levels[LEVEL.warm] = white * warmth;
  levels[LEVEL.cool] = white * (1 - warmth);
}

/** Filters, and hue and saturation. */
function tint({ relative }: UnitEmitter): void {
  const red = levels[RED]!;
  const green = levels[GREEN]!;
  const blue = levels[BLUE]!;
  const most = levels[BRIGHTNESS]!;
  // Black has no colour, so filters that give only the colour open.
  const open = relative ? most : 1;
  levels[LEVEL.cyan] = open > 0 ? 1 - red / open : 0;
  levels[LEVEL.magenta] = open > 0 ? 1 - green / open : 0;
  levels[LEVEL.yellow] = open > 0 ? 1 - blue / open : 0;

  const chroma = most - Math.min(red, green, blue);
  const sixths =
    most === red ? green - blue : most === green ? blue - red + 2 * chroma : red - green + 4 * chroma;
  levels[LEVEL.hue] = chroma > 0 ? sixths / chroma / 6 + (sixths < 0 ? 1 : 0) : 0;
  levels[LEVEL.saturation] = chroma > 0 ? chroma / most : 0;
}
