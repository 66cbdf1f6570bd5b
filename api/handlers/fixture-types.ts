import { completeType } from '../../engine/fixture-types/complete.ts';
import { changeType, createType, removeType } from '../../engine/fixture-types/edits.ts';
import { allTypes } from '../../engine/fixture-types/library.ts';
import { findMode, findType } from '../../engine/fixture-types/lookup.ts';
import { summaryOfType } from '../../engine/fixture-types/packing.ts';
import type { TypeSummary } from '../../engine/fixture-types/schema.ts';
import { builtInTypes } from '../../engine/storage/profile-files.ts';
import type { fixtureTypeOperations } from '../contract/fixture-types.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

/** With the id run together too, so that "par64" finds a PAR 64. */
const textOf = ({ id, manufacturer, name, category = '' }: TypeSummary) =>
  `${id} ${id.replaceAll('-', '')} ${manufacturer} ${name} ${category}`;

export const fixtureTypeHandlers: Handlers<typeof fixtureTypeOperations> = {
  search_fixture_types({ typeLibrary, rig }, { footprint, ...input }) {
    const types = allTypes(typeLibrary, rig.fixtureTypes).filter(
      ({ modes }) => footprint === undefined || modes.some((mode) => mode.footprint === footprint),
    );
    return pageOf(types, input, textOf, (type) => ({ ...type, builtIn: builtInTypes().has(type.id) }));
  },

  get_fixture_type(state, { id, mode }) {
    const type = findType(state, id, 'id');
    return mode === undefined ? type : { ...type, modes: [findMode(type, mode)] };
  },

  create_fixture_type(state, { id, ...draft }) {
    const type = completeType(draft, id);
    return { state: createType(state, type), result: summaryOfType(type) };
  },

  update_fixture_type(before, { id, ...changes }) {
    const state = changeType(before, id, changes);
    return { state, result: summaryOfType(findType(state, id)) };
  },

  delete_fixture_type: (state, { id }) => ({ state: removeType(state, id), result: { id } }),
};
