import type { Size } from '../engine/plan/plan.ts';

export const FPS = 44;
export const FRAME_MS = 1000 / FPS;
export const GAMMA = 2.2;
export const LEDS_PER_UNIVERSE = 170;
const RGBW_LEDS_PER_UNIVERSE = 128;
/** About 1 MB of points in a request. */
const UNIVERSES_PER_PART = 300;
const UNIVERSES_PER_MIXED_PART = 50;
export const CHANNELS_PER_UNIVERSE = LEDS_PER_UNIVERSE * 3;

/** It starts with black, so that the `solid` source is one that the receiver can tell from any other. */
export const PALETTE = ['#000000', '#c2187a', '#ff7b1c', '#ffe86b', '#19d3c5'];
export const SOURCE = '/sources/plasma';
export const FUSED_EFFECTS = ['kaleidoscope', 'hue-rotate', 'vignette', 'saturation'].map(
  (name) => `/effects/${name}`,
);

/** What both sides are asked to show, on RGB LEDs over Art-Net from universe 0. */
export interface Workload {
  canvas: Size;
  effects: string[];
  /** How many LEDs lie at random places. Without it there is one on every pixel, row by row. */
  scattered?: number;
  /** Ledloom alone: GRB and RGBW fixtures in turn, in place of RGB. */
  mixed?: boolean;
}

export function scatteredOverFullHd(scattered: number): Workload {
  return { canvas: { width: 1920, height: 1080 }, effects: FUSED_EFFECTS, scattered };
}

export function denseWall(effects: string[]): Workload {
  return { canvas: { width: 512, height: 288 }, effects };
}

export function ledCount({ canvas, scattered }: Workload): number {
  return scattered ?? canvas.width * canvas.height;
}

/** The fixtures that carry the LEDs, each on whole universes. A grid is one fixture. */
export function partsOf(workload: Workload) {
  const total = ledCount(workload);
  const most = !workload.scattered
    ? Infinity
    : workload.mixed
      ? UNIVERSES_PER_MIXED_PART
      : UNIVERSES_PER_PART;
  const parts = [];
  for (let firstLed = 0, universe = 0; firstLed < total;) {
    const white: boolean = workload.mixed === true && parts.length % 2 === 1;
    const perUniverse = white ? RGBW_LEDS_PER_UNIVERSE : LEDS_PER_UNIVERSE;
    const leds = Math.min(total - firstLed, most * perUniverse);
    const universes = Math.ceil(leds / perUniverse);
    parts.push({ firstLed, leds, universe, universes, white });
    firstLed += leds;
    universe += universes;
  }
  return parts;
}

export function universeCount(workload: Workload): number {
  return partsOf(workload).reduce((sum, { universes }) => sum + universes, 0);
}

/** Each LED's pixel from the top left, in wire order, the same on every run. */
export function ledPixels(workload: Workload): { x: number; y: number }[] {
  const { width, height } = workload.canvas;
  let seed = 1;
  return Array.from({ length: ledCount(workload) }, (_, index) => {
    seed = (seed * 48271) % 2147483647;
    const pixel = workload.scattered ? seed % (width * height) : index;
    return { x: pixel % width, y: Math.floor(pixel / width) };
  });
}
