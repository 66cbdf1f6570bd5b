import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Chain } from './sketch.ts';

const WIRE = '#aeb8c8';
const START = '#3dff7a';
const END = '#ff4d5e';
/** Closer than this, wires would hide the LEDs, and only a chain's ends are marked. */
const WIRED_FROM_SPACING = 5;
const MOST_WIRED_LEDS = 40_000;
const PIXELS_BETWEEN_ARROWS = 110;

/** Goes under the LEDs. */
export function drawWire(
  pen: SKRSContext2D,
  points: Float32Array,
  { first, count }: Chain,
  spacing: number,
): void {
  if (count < 2 || count > MOST_WIRED_LEDS || spacing < WIRED_FROM_SPACING) return;
  pen.strokeStyle = pen.fillStyle = WIRE;
  pen.lineWidth = spacing > 16 ? 1.5 : 1;
  pen.beginPath();
  for (let led = first; led < first + count; led++) {
    if (!Number.isNaN(points[2 * led])) pen.lineTo(points[2 * led]!, points[2 * led + 1]!);
  }
  pen.stroke();

  let sinceArrow = Infinity;
  for (let led = first; led < first + count - 1; led++) {
    const step = Math.hypot(
      points[2 * led + 2]! - points[2 * led]!,
      points[2 * led + 3]! - points[2 * led + 1]!,
    );
    if (!(step > 0) || (sinceArrow += step) < PIXELS_BETWEEN_ARROWS) continue;
    sinceArrow = 0;
    drawArrow(pen, points, led, Math.min(5, spacing / 4));
  }
}

/** Rings the first LED in green and the last in red. */
export function markEnds(
  pen: SKRSContext2D,
  points: Float32Array,
  { first, count }: Chain,
  radius: number,
): void {
  if (count < 2) return;
  for (const [led, color] of [
    [first + count - 1, END],
    [first, START],
  ] as const) {
    pen.beginPath();
    pen.arc(points[2 * led]!, points[2 * led + 1]!, Math.max(4, radius + 2.5), 0, 2 * Math.PI);
    // The black edge keeps it visible among LEDs of its own colour.
    for (const [style, width] of [
      ['black', 4],
      [color, 2],
    ] as const) {
      pen.strokeStyle = style;
      pen.lineWidth = width;
      pen.stroke();
    }
  }
}

/** Halfway from `led` to the next. */
function drawArrow(pen: SKRSContext2D, points: Float32Array, led: number, size: number): void {
  const [x = 0, y = 0, nextX = 0, nextY = 0] = points.subarray(2 * led, 2 * led + 4);
  pen.translate((x + nextX) / 2, (y + nextY) / 2);
  pen.rotate(Math.atan2(nextY - y, nextX - x));
  pen.beginPath();
  pen.moveTo(size, 0);
  pen.lineTo(-size, size);
  pen.lineTo(-size, -size);
  pen.fill();
  pen.resetTransform();
}
