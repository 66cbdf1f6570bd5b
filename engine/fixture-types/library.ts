import { Refusal } from '../refusal.ts';
import type { State } from '../state.ts';
import { storedById, typeOf } from './lookup.ts';
import { packType } from './packing.ts';
import { MAX_STORED_TYPES, type PackedType } from './schema.ts';

/**
 * Adds types and overwrites none. One that is there already is left as it is, and one whose id another type
 * holds is numbered. `kept` has each as the library now knows it.
 */
export function addTypes(state: State, types: readonly PackedType[]): { state: State; kept: PackedType[] } {
  const stored = storedById(state.typeLibrary);
  const added = new Map<string, PackedType>();
  const holderOf = (id: string) => {
    const packed = added.get(id) ?? stored.get(id);
    const other = packed ? undefined : typeOf(state, id);
    return other ? packType(other) : packed;
  };
  // Without this, a file of thousands of namesakes would try every number for each.
  const seen = new Map<string, { number: number; byContent: Map<string, PackedType> }>();
  const kept = types.map((type) => {
    const family = seen.get(type.id) ?? { number: 0, byContent: new Map<string, PackedType>() };
    seen.set(type.id, family);
    while (!family.byContent.has(type.packed)) {
      const id = ++family.number === 1 ? type.id : `${type.id}-${family.number}`;
      const holder = holderOf(id) ?? added.set(id, { ...type, id }).get(id)!;
      family.byContent.set(holder.packed, holder);
    }
    return family.byContent.get(type.packed)!;
  });
  if (added.size === 0) return { state, kept };
  if (stored.size + added.size > MAX_STORED_TYPES) {
    const detail = `The library would hold over ${MAX_STORED_TYPES} fixture types.`;
    throw new Refusal('LIMIT_EXCEEDED', detail, 'Import only the makers that you use.');
  }
  return { state: { ...state, typeLibrary: { types: [...stored.values(), ...added.values()] } }, kept };
}
