import type { FixtureType, Mode } from '../fixture-types/schema.ts';
import { memoize } from '../memoize.ts';
import type { Layout } from './layout-schema.ts';
import { pixelCount } from './layouts.ts';
import type { Geometry } from './schema.ts';

const profileLayout = memoize(({ emitters }: Mode): Layout => {
  const coordinates = Float64Array.from(emitters.flatMap(({ x, y }) => [x, y]));
  return { kind: 'points', points: { dimensions: 2, coordinates } };
});

/** Where a mode's emitters are. A correction counts only if it has one place for each of them. */
export function geometryOf(geometries: readonly Geometry[], type: FixtureType, mode: Mode) {
  const fitting = geometries.filter(
    (geometry) => geometry.type === type.id && pixelCount(geometry.layout) === mode.emitters.length,
  );
  const ofMode = fitting.find((geometry) => geometry.mode === mode.name);
  if (ofMode) return { from: 'mode' as const, layout: ofMode.layout };
  const ofType = fitting.find((geometry) => geometry.mode === undefined);
  if (ofType) return { from: 'type' as const, layout: ofType.layout };
  return { from: 'profile' as const, layout: profileLayout(mode) };
}
