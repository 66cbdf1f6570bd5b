import type { FixtureType, Mode } from '../fixture-types/schema.ts';
import { memoize } from '../memoize.ts';
import { invalidField } from '../refusal.ts';
import { named } from '../show/lists.ts';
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

/** The first mode that a correction would apply to. It refuses one that applies to none. */
export function modeWithPlacesFor(layout: Layout, type: FixtureType, only: Mode | undefined): Mode {
  if (type.pixel) {
    throw invalidField('type', `${type.id} is a single pixel`, "Change each fixture's own layout instead.");
  }
  const modes = only ? [only] : type.modes;
  const mode = modes.find(({ emitters }) => emitters.length === pixelCount(layout));
  if (mode) return mode;
  const counts = modes.map(({ name, emitters }) => `"${name}" has ${emitters.length}`);
  const hint = `Give one place for each emitter: ${named('mode', counts)}.`;
  throw invalidField('layout', `It has ${pixelCount(layout)} places`, hint);
}

/** A type keeps one correction for each number of emitters. Null drops the mode's, or all of the type's own. */
export function correctGeometry(
  all: Geometry[],
  type: FixtureType,
  mode: Mode | undefined,
  layout: Layout | null,
) {
  const isReplaced = (old: Geometry) =>
    old.type === type.id &&
    old.mode === mode?.name &&
    (mode !== undefined || !layout || pixelCount(old.layout) === pixelCount(layout));
  const kept = all.filter((old) => !isReplaced(old));
  return layout ? [...kept, { type: type.id, mode: mode?.name, layout }] : kept;
}
