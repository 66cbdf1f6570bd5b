import { convertOklabToRgb, oklab } from 'culori';
import type { Weighted } from '../fades/crossfade.ts';

/** 1680 steps put every colour of a palette of up to nine, and of most longer ones, exactly on a sample. */
export const RAMP_SAMPLES = 1681;

/** A palette as evenly spaced OKLab samples. Palettes of any two lengths mix sample by sample. */
export type Ramp = Float32Array;

export function rampOf(colors: readonly string[]): Ramp {
  const stops = colors.map((color) => {
    const { l, a, b } = oklab(color) ?? { l: 0, a: 0, b: 0 };
    return [l, a, b];
  });
  const ramp = new Float32Array(RAMP_SAMPLES * 3);
  for (let sample = 0; sample < RAMP_SAMPLES; sample++) {
    const position = (sample * (stops.length - 1)) / (RAMP_SAMPLES - 1);
    const from = stops[Math.floor(position)]!;
    const to = stops[Math.ceil(position)]!;
    for (let part = 0; part < 3; part++) {
      ramp[sample * 3 + part] = from[part]! + (to[part]! - from[part]!) * (position % 1);
    }
  }
  return ramp;
}

const mixed = { l: 0, a: 0, b: 0 };

/** Mixes ramps in OKLab into sRGB texels of 10 bits a channel, red lowest. */
export function mixRamps(ramps: readonly Weighted<Ramp>[], texels: Uint32Array): void {
  for (let sample = 0; sample < RAMP_SAMPLES; sample++) {
    mixed.l = mixed.a = mixed.b = 0;
    for (const { value, weight } of ramps) {
      mixed.l += value[sample * 3]! * weight;
      mixed.a += value[sample * 3 + 1]! * weight;
      mixed.b += value[sample * 3 + 2]! * weight;
    }
    const { r, g, b } = convertOklabToRgb(mixed);
    texels[sample] = tenBits(r) | (tenBits(g) << 10) | (tenBits(b) << 20);
  }
}

/** 1020 is 4 × 255, so a colour given in 8 bits comes back exactly. */
export const RAMP_FULL_SCALE = 1020;

function tenBits(level: number): number {
  return Math.round(Math.min(1, Math.max(0, level)) * RAMP_FULL_SCALE);
}
