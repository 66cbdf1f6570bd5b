import type { Size } from '../plan/plan.ts';
import type { Mounted } from './mounting.ts';
import { canvasPositions, pixelArea } from './positions.ts';

/** Of the picture's longer side. A lone lamp may stand for the whole canvas. */
const LARGEST_DOT = 1 / 20;

export interface LedDots {
  /** The box that holds the canvas and every LED, in canvas pixels. */
  box: Size;
  /** Which of the rig's LEDs each dot is. */
  leds: Int32Array;
  /** x, y and diameter of each, in 65,535ths of the box's longer side. */
  dots: Uint16Array;
}

/** The rig as a screen can show it. Where there are more than `most` LEDs, those that would hide each other are left out. */
export function ledDots(fixtures: readonly Mounted[], canvas: Size, most: number): LedDots {
  const places = fixtures.map((mounted) => canvasPositions(mounted, canvas));
  const { left, top, ...box } = boxAround(places, canvas);
  const side = Math.max(box.width, box.height);
  const total = fixtures.reduce((sum, { pixelCount }) => sum + pixelCount, 0);
  const cell = total > most ? Math.sqrt((box.width * box.height) / most) : 0;
  const columns = cell && Math.floor(box.width / cell) + 1;
  const taken = new Uint8Array(cell && columns * (Math.floor(box.height / cell) + 1));

  const leds = new Int32Array(cell ? taken.length : total);
  const dots = new Uint16Array(3 * leds.length);
  let [led, count] = [0, 0];
  fixtures.forEach((mounted, index) => {
    const positions = places[index]!;
    const area = pixelArea(mounted, canvas, positions);
    const diameter = Math.min(Math.max(cell, Math.min(area.width, area.height)) / side || 1, LARGEST_DOT);
    for (let at = 0; at < positions.length; at += 2, led++) {
      const [x, y] = [positions[at]! - left, positions[at + 1]! - top];
      if (Number.isNaN(x)) continue;
      const slot = cell && Math.floor(y / cell) * columns + Math.floor(x / cell);
      if (cell && taken[slot]) continue;
      if (cell) taken[slot] = 1;
      leds[count] = led;
      dots[3 * count] = (65_535 * x) / side + 0.5;
      dots[3 * count + 1] = (65_535 * y) / side + 0.5;
      dots[3 * count++ + 2] = 65_535 * diameter + 0.5;
    }
  });
  return { box, leds: leds.slice(0, count), dots: dots.slice(0, 3 * count) };
}

/** The canvas, and any LEDs that hang outside it. */
export function boxAround(places: readonly ArrayLike<number>[], canvas: Size) {
  let [left, top, right, bottom] = [0, 0, canvas.width, canvas.height];
  for (const positions of places) {
    for (let at = 0; at < positions.length; at += 2) {
      if (Number.isNaN(positions[at])) continue;
      left = Math.min(left, positions[at]!);
      right = Math.max(right, positions[at]!);
      top = Math.min(top, positions[at + 1]!);
      bottom = Math.max(bottom, positions[at + 1]!);
    }
  }
  return { left, top, width: right - left, height: bottom - top };
}
