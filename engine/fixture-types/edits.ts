import { Refusal, invalidField } from '../refusal.ts';
import type { Fixture } from '../rig/schema.ts';
import type { State } from '../state.ts';
import { builtInTypes } from '../storage/profile-files.ts';
import { completeType } from './complete.ts';
import { storeTypes } from './library.ts';
import { findType, modeOf, storedById, typeOf } from './lookup.ts';
import { packType } from './packing.ts';
import type { FixtureType, TypeDraft } from './schema.ts';

const usersOf = ({ rig }: State, id: string): Fixture[] => rig.fixtures.filter(({ type }) => type === id);

function namesOf(users: Fixture[]): string {
  const named = users.slice(0, 3).map(({ name }) => `"${name}"`);
  return named.join(', ') + (users.length > named.length ? ` and ${users.length - named.length} more` : '');
}

function checkNotBuiltIn(id: string): void {
  if (!builtInTypes().has(id)) return;
  const hint = 'Read it with get_fixture_type, and give that to create_fixture_type under another id.';
  throw invalidField('id', `${id} is built in, and cannot be changed or deleted`, hint);
}

export function createType(state: State, type: FixtureType): State {
  if (typeOf(state, type.id)) {
    const hint = 'Give another id, or change that one with update_fixture_type.';
    throw new Refusal('CONFLICT', `There is already a fixture type ${type.id}.`, hint);
  }
  return storeTypes(state, [packType(type)]);
}

/** The rig's copy changes too. Compiling that rig then refuses a footprint that has grown into a neighbour. */
export function changeType(state: State, id: string, changes: Partial<TypeDraft>): State {
  checkNotBuiltIn(id);
  const before = findType(state, id, 'id');
  const type = completeType({ ...before, ...changes }, id);
  const users = usersOf(state, id);
  const modeName = ({ mode }: Fixture) => mode ?? before.modes[0]!.name;
  const stranded = users.filter(
    (user) => !modeOf(type, user.mode) || modeOf(type, user.mode) !== modeOf(type, modeName(user)),
  );
  if (stranded.length > 0) {
    const detail = `${namesOf(stranded)} would lose the mode "${modeName(stranded[0]!)}".`;
    throw new Refusal('CONFLICT', detail, 'Keep that mode, or first give them another with update_fixture.');
  }
  if (users.length > 0 && type.pixel !== before.pixel) {
    const detail = `pixel cannot change, as the layouts of ${namesOf(users)} depend on it.`;
    throw new Refusal('CONFLICT', detail, 'Create a new type, and give it to them with update_fixture.');
  }
  const stored = storeTypes(state, [packType(type)]);
  if (!state.rig.fixtureTypes.includes(before)) return stored;
  const fixtureTypes = state.rig.fixtureTypes.map((carried) => (carried === before ? type : carried));
  return { ...stored, rig: { ...state.rig, fixtureTypes } };
}

export function removeType(state: State, id: string): State {
  checkNotBuiltIn(id);
  const users = usersOf(state, id);
  if (users.length > 0) {
    const hint = 'First delete those fixtures, or give them another type with update_fixture.';
    throw new Refusal('CONFLICT', `${id} is the type of ${namesOf(users)}.`, hint);
  }
  // A stored type is not unpacked, so that a damaged one can be deleted.
  if (!storedById(state.typeLibrary).has(id)) findType(state, id, 'id');
  const typeLibrary = { types: state.typeLibrary.types.filter((type) => type.id !== id) };
  // Corrections that stayed would move the emitters of the next type to take this id.
  const geometries = state.rig.geometries.filter(({ type }) => type !== id);
  const rig = geometries.length < state.rig.geometries.length ? { ...state.rig, geometries } : state.rig;
  return { ...state, typeLibrary, rig };
}
