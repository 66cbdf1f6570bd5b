import { describe, expect, it } from 'vitest';
import { withPictures } from '../../engine/formats/isf/header.ts';
import { builtIns, lookOf } from '../support/looks.ts';
import { distance, draw, PANEL, settingsOf, STRIP, WALL } from './drawing.ts';

/** No two neighbours are alike, so a picture that is moved or softened is told from the right one. */
function speckled({ width, height }, seed) {
  const level = (_, index) => (index % 4 === 3 ? 255 : (index * index * seed + index * 37) % 251);
  return { width, height, pixels: Uint8Array.from({ length: width * height * 4 }, level), version: 0 };
}

/** Supplied pictures start with their bottom row, and drawn ones with their top. */
const asDrawn = ({ width, height, pixels }) =>
  Array.from({ length: height }, (_, row) => [...pixels.subarray(row * width * 4, (row + 1) * width * 4)])
    .reverse()
    .flat();

describe.each(Object.entries(builtIns('transitions')))('%s', (_, transition) => {
  it.each([PANEL, STRIP, WALL])('goes from only the old to only the new at $width × $height', (canvas) => {
    const ends = { startImage: speckled(canvas, 3), endImage: speckled(canvas, 11) };
    const [old, fresh] = Object.values(ends).map(asDrawn);
    for (const [name, { shader, values }] of settingsOf(
      withPictures(transition, new Map(Object.entries(ends))),
    )) {
      const at = (progress) =>
        draw(lookOf({ shader, values: { ...values, progress: [progress] } }), canvas).pixels;
      expect(distance(at(0), old), name).toBe(0);
      expect(distance(at(1), fresh), name).toBe(0);
      if (name !== 'defaults') continue;
      expect(Math.min(distance(at(0.5), old), distance(at(0.5), fresh))).toBeGreaterThan(50);
    }
  });
});
