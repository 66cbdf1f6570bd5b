import { memoize } from '../memoize.ts';
import { Refusal } from '../refusal.ts';
import type { State } from '../state.ts';
import { builtInTypes } from '../storage/profile-files.ts';
import { storedById, typeOf } from './lookup.ts';
import { packType, summaryOfType } from './packing.ts';
import {
  MAX_STORED_TYPES,
  type FixtureType,
  type PackedType,
  type TypeLibrary,
  type TypeSummary,
} from './schema.ts';

/** Every type that a fixture can take, built-in ones first. */
export const allTypes = memoize((library: TypeLibrary, carried: readonly FixtureType[]): TypeSummary[] => {
  const all = [...builtInTypes().values(), ...library.types, ...carried];
  return [...new Map(all.map((type) => [type.id, type])).values()].map(summaryOfType);
});

/** Puts each in the place of the stored type with its id, or else at the end. */
export function storeTypes(state: State, types: Iterable<PackedType>): State {
  const stored = new Map(storedById(state.typeLibrary));
  for (const type of types) stored.set(type.id, type);
  if (stored.size > MAX_STORED_TYPES) {
    const detail = `The library would hold over ${MAX_STORED_TYPES} fixture types.`;
    throw new Refusal('LIMIT_EXCEEDED', detail, 'Import only the makers that you use.');
  }
  return { ...state, typeLibrary: { types: [...stored.values()] } };
}

/**
 * Adds types and overwrites none. One that is there already is left as it is, and one whose id another type
 * holds is numbered. `kept` has each as the library now knows it.
 */
export function addTypes(state: State, types: readonly PackedType[]): { state: State; kept: PackedType[] } {
  const stored = storedById(state.typeLibrary);
  const added = new Map<string, PackedType>();
  const claim = (type: PackedType): PackedType => {
    const holder = added.get(type.id) ?? stored.get(type.id);
    if (holder) return holder;
    const other = typeOf(state, type.id);
    const rival = other && packType(other);
    if (rival && (rival.digest !== type.digest || builtInTypes().has(type.id))) return rival;
    added.set(type.id, type);
    return type;
  };
  // Without this, a zip of thousands of namesakes would try every number for each.
  const families = new Map<string, { number: number; byDigest: Map<string, PackedType> }>();
  const kept = types.map((type) => {
    const family = families.get(type.id) ?? { number: 0, byDigest: new Map<string, PackedType>() };
    families.set(type.id, family);
    while (!family.byDigest.has(type.digest)) {
      const holder = claim(++family.number === 1 ? type : { ...type, id: `${type.id}-${family.number}` });
      family.byDigest.set(holder.digest, holder);
    }
    return family.byDigest.get(type.digest)!;
  });
  return { state: added.size > 0 ? storeTypes(state, added.values()) : state, kept };
}
