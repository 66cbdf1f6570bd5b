import type { Size } from '../engine/plan/plan.ts';

export const FPS = 44;
export const FRAME_MS = 1000 / FPS;
export const GAMMA = 2.2;
export const LEDS_PER_UNIVERSE = 170;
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

export function universeCount(workload: Workload): number {
  return Math.ceil(ledCount(workload) / LEDS_PER_UNIVERSE);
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
