import { describe, expect, it } from 'vitest';
import { gammaCurve } from '../../../engine/graph/gamma-curve.ts';
import { splitLeds, traitsOf } from '../../../engine/graph/led-kind.ts';
import { createLedTable, createLedWords, DITHER, UNDIMMED } from '../../../engine/rig/led-table.ts';

function traits(styles, extras = {}) {
  const table = { ...createLedTable(styles.length), ...extras };
  table.words.set(styles.flatMap((style) => [8191, 8191, ...style]));
  return traitsOf(table, splitLeds(table).styles);
}

describe('the gamma curve', () => {
  it.each([1, 1.8, 2.2, 2.5, 2.8, 3])('is within a hundredth of a level of the power %s', (gamma) => {
    const curve = gammaCurve(gamma);
    for (let level = 0; level <= 1; level += 1 / 1024) {
      const value = curve.reduce((sum, term, power) => sum + term * level ** (1 + power / 2), 0);
      expect(Math.abs(value - level ** gamma) * 255).toBeLessThan(0.01);
    }
  });
});

describe('the kind of a rig’s LEDs', () => {
  it.each([
    [
      'alike',
      'one gamma, with and without white',
      [
        [2200, 0],
        [2200, 255],
        [2200, 0],
      ],
    ],
    [
      'simple',
      'two gammas',
      [
        [2200, 0],
        [1000, 0],
      ],
    ],
    [
      'simple',
      'two amounts of white',
      [
        [2200, 100],
        [2200, 255],
      ],
    ],
    ['simple', 'a gamma too low for the curve', [[500, 0]]],
    ['simple', 'a gamma too high for it', [[10_000, 0]]],
    [
      'any',
      'a dimmer of their own',
      [
        [2200, 0],
        [2200, UNDIMMED],
      ],
    ],
  ])('is %s for %s', (kind, _, styles) => {
    expect(traits(styles)).toMatchObject({ kind, dithers: false });
  });

  it('is any with gains or dither', () => {
    expect(traits([[2200, 0]], { gains: createLedWords(1, 4) }).kind).toBe('any');
    expect(traits([[2200, DITHER]])).toMatchObject({ kind: 'any', dithers: true });
  });
});
