import { memoize } from '../memoize.ts';
import type { Fixture, GridLayout, Layout, Rig } from './schema.ts';

/** A point list as x, y, x, y…, which reaches another thread in one copy and not as a million arrays. */
interface PackedPoints {
  kind: 'packed';
  coordinates: Float64Array;
}

type AnyLayout = Layout | PackedPoints;

/** What the compiler reads: fixtures and rigs, with their point lists packed or not. */
export type SourceFixture = Omit<Fixture, 'layout'> & { layout: AnyLayout };
export type SourceRig = Omit<Rig, 'fixtures'> & { fixtures: SourceFixture[] };

type Visit = (x: number, y: number) => void;

export function pixelCount(layout: AnyLayout): number {
  if (layout.kind === 'packed') return layout.coordinates.length / 2;
  return layout.kind === 'grid' ? layout.columns * layout.rows : layout.points.length;
}

/** Visits each LED in wire order, with its position from 0 to 1 on the canvas. */
export function forEachPosition(layout: AnyLayout, visit: Visit): void {
  if (layout.kind === 'grid') return walkGrid(layout, visit);
  const { coordinates } = layout.kind === 'points' ? pack(layout.points) : layout;
  for (let at = 0; at < coordinates.length; at += 2) visit(coordinates[at]!, coordinates[at + 1]!);
}

export function withPackedPoints(rig: Rig): SourceRig {
  const fixtures = rig.fixtures.map((fixture) => {
    const { layout } = fixture;
    return layout.kind === 'points' ? { ...fixture, layout: pack(layout.points) } : fixture;
  });
  return { ...rig, fixtures };
}

const pack = memoize((points: [number, number][]): PackedPoints => {
  const coordinates = new Float64Array(2 * points.length);
  points.forEach(([x, y], index) => {
    coordinates[2 * index] = x;
    coordinates[2 * index + 1] = y;
  });
  return { kind: 'packed', coordinates };
});

function walkGrid({ columns, rows, wiring, start }: GridLayout, visit: Visit): void {
  const upwards = start.startsWith('bottom');
  let leftwards = start.endsWith('right');
  for (let line = 0; line < rows; line++) {
    const y = ((upwards ? rows - 1 - line : line) + 0.5) / rows;
    for (let step = 0; step < columns; step++) {
      visit(((leftwards ? columns - 1 - step : step) + 0.5) / columns, y);
    }
    if (wiring === 'serpentine') leftwards = !leftwards;
  }
}
