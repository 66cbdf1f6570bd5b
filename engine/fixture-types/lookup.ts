import { memoize } from '../memoize.ts';
import { notFound } from '../refusal.ts';
import { builtInTypes } from '../storage/profile-files.ts';
import { unpackType } from './packing.ts';
import type { FixtureType, Mode, PackedType, TypeLibrary } from './schema.ts';

/** The parts of the state that hold types. Code that has only a rig passes `{ rig }`. */
export interface TypeSources {
  readonly rig: { readonly fixtureTypes: readonly FixtureType[] };
  readonly typeLibrary?: TypeLibrary;
}

const byId = <Type extends { id: string }>(types: readonly Type[]) =>
  new Map(types.map((type) => [type.id, type]));
const carriedById = memoize(byId<FixtureType>);
export const storedById = memoize(({ types }: TypeLibrary) => byId<PackedType>(types));

/** The rig's own copy comes first, so a rig from elsewhere sends what it sent there. */
export function typeOf({ rig, typeLibrary }: TypeSources, id: string): FixtureType | undefined {
  const atHand = carriedById(rig.fixtureTypes).get(id) ?? builtInTypes().get(id);
  if (atHand) return atHand;
  const stored = typeLibrary && storedById(typeLibrary).get(id);
  return stored && unpackType(stored);
}

export function findType(sources: TypeSources, id: string, path = 'type'): FixtureType {
  const type = typeOf(sources, id);
  if (type) return type;
  const hint = 'search_fixture_types gives the ids; import_file and create_fixture_type add types.';
  throw notFound(path, `There is no fixture type "${id}".`, hint);
}

/** In any letter case. Without a name, the first. */
export function modeOf({ modes }: FixtureType, name: string | undefined): Mode | undefined {
  if (name === undefined) return modes[0];
  return modes.find((mode) => mode.name.toLowerCase() === name.toLowerCase());
}

export function findMode(type: FixtureType, name: string | undefined, path = 'mode'): Mode {
  const mode = modeOf(type, name);
  if (mode) return mode;
  const names = type.modes.map((each) => `"${each.name}"`).join(', ');
  throw notFound(path, `${type.id} has no mode "${name}".`, `Its modes are ${names}.`);
}

/** What `rig.fixtureTypes` must be for these fixtures: the same array as now, if it holds just their types. */
export function typesUsedBy(sources: TypeSources, fixtures: readonly { type: string }[]): FixtureType[] {
  const ids = new Set<string>();
  for (const { type } of fixtures) ids.add(type);
  const carried = sources.rig.fixtureTypes as FixtureType[];
  if (ids.size === carried.length && carried.every(({ id }) => ids.has(id))) return carried;
  return [...ids].map((id) => findType(sources, id));
}
