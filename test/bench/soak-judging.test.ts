import { expect, test } from 'vitest';
import { lateGrowth } from '../../bench/soak/growth.ts';
import { fitRamp, rampShift } from '../../bench/soak/ramps.ts';

const series = (length, valueAt) => Array.from({ length }, (_, index) => valueAt(index));

test('growth is found under garbage that comes and goes, and a cache that fills early is not growth', () => {
  const garbage = (index) => (index % 10) * 30;
  expect(lateGrowth(series(400, (index) => Math.min(index, 150) + garbage(index)))).toBe(0);
  expect(lateGrowth(series(400, (index) => index / 2 + garbage(index)))).toBe(50);
});

test('a ramp drawn from a 32-bit time on day 30 is told from a smooth one, and a shifted one from both', () => {
  const ramp = (clock) =>
    fitRamp(
      series(88, (frame) => 30 * 86_400 + frame / 44).map((time) => ({
        time,
        level: Math.round(((clock(time) / 2) % 1) * 255),
      })),
      2,
    );
  const smooth = ramp((time) => time);
  expect(Math.max(...smooth.errors)).toBeLessThan(0.008);
  expect(ramp(Math.fround).errors.filter((error) => error > 0.046).length).toBeGreaterThan(44);
  expect(
    rampShift(
      smooth,
      ramp((time) => time + 1.7),
      2,
    ),
  ).toBeCloseTo(0.3, 2);
});
