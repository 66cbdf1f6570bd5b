import type { Chain } from './sketch.ts';

const SAMPLES = 15;

/** How far apart each chain's LEDs typically lie, in the units of `points`. */
export function spacings(points: Float32Array, chains: readonly Chain[]): number[] {
  // Fixtures of one LED, such as pars, are measured against each other, so that they come out alike.
  const singles = chains.filter(({ count }) => count === 1);
  const amongSingles = typicalGap(points, singles.length, (index) => singles[index]!.first);
  return chains.map(({ first, count }) =>
    count === 1 ? amongSingles : typicalGap(points, count, (index) => first + index),
  );
}

/** The median distance to the nearest neighbour, over a few LEDs. In a scattered list that is not the next LED. */
function typicalGap(points: Float32Array, count: number, ledAt: (index: number) => number): number {
  const samples = Math.min(count, SAMPLES);
  const gaps = Array.from({ length: samples }, (_, sample) => {
    const led = ledAt(Math.floor(((sample + 0.5) * count) / samples));
    let nearest = Infinity;
    for (let index = 0; index < count; index++) {
      const other = ledAt(index);
      const squared =
        (points[2 * other]! - points[2 * led]!) ** 2 + (points[2 * other + 1]! - points[2 * led + 1]!) ** 2;
      if (squared > 0 && squared < nearest) nearest = squared;
    }
    return Math.sqrt(nearest);
  });
  return gaps.sort((a, b) => a - b)[samples >> 1] ?? Infinity;
}
