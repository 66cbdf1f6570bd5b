import { expect, test } from 'vitest';
import { ledDots } from '../../../engine/rig/led-dots.ts';

test('of too many LEDs, one is kept for each cell of the picture', () => {
  const layout = { kind: 'grid', columns: 8, rows: 4, wiring: 'rows', start: 'top-left' };
  const wall = { fixture: { layout }, layout, pixelCount: 32 };
  expect([...ledDots([wall], { width: 8, height: 4 }, 8).leds]).toEqual([0, 2, 4, 6, 16, 18, 20, 22]);
  expect(ledDots([wall], { width: 8, height: 4 }, 32).leds).toHaveLength(32);
});
