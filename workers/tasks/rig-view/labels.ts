import type { SKRSContext2D } from '@napi-rs/canvas';
import type { Box, Label } from './sketch.ts';

export const FONT = '12px "DejaVu Sans", "Liberation Sans", "Noto Sans", Arial, Helvetica, sans-serif';
const HEIGHT = 16;
const PADDING = 3;
/** Labels must leave the LEDs to be seen. */
const MOST_COVERED = 0.15;

/** Writes each label beside its LED where it covers no other, and returns how many it wrote. */
export function drawLabels(
  pen: SKRSContext2D,
  points: Float32Array,
  labels: readonly Label[],
  radiusOf: (led: number) => number,
  room: Box,
): number {
  const taken: Box[] = [];
  let areaLeft = room.width * room.height * MOST_COVERED;
  pen.font = FONT;
  pen.textBaseline = 'middle';
  for (const { led, text } of labels) {
    if (areaLeft < 0) break;
    const [x, y, gap] = [points[2 * led]!, points[2 * led + 1]!, radiusOf(led) + 4];
    const width = Math.ceil(pen.measureText(text).width) + 2 * PADDING;
    const left = Math.round(Math.max(0, Math.min(room.width - width, x - width / 2)));
    const box = [y - gap - HEIGHT, y + gap]
      .map((top) => ({ left, top: Math.round(top), width, height: HEIGHT }))
      .find(
        (place) =>
          place.top >= 0 &&
          place.top + HEIGHT <= room.height &&
          !taken.some((other) => overlap(place, other)),
      );
    if (!box) continue;
    taken.push(box);
    areaLeft -= width * HEIGHT;
    pen.fillStyle = 'rgba(0, 0, 0, 0.8)';
    pen.fillRect(box.left, box.top, width, HEIGHT);
    pen.fillStyle = 'white';
    pen.fillRect(Math.round(x) - 0.5, box.top < y ? box.top + HEIGHT - 1 : box.top - 3, 1, 4);
    pen.fillText(text, box.left + PADDING, box.top + HEIGHT / 2);
  }
  return taken.length;
}

function overlap(a: Box, b: Box): boolean {
  return (
    a.left < b.left + b.width &&
    b.left < a.left + a.width &&
    a.top < b.top + b.height &&
    b.top < a.top + a.height
  );
}
