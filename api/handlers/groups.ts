import { changed } from '../../engine/rig/edits.ts';
import { removeGroup, storeGroup } from '../../engine/rig/group-edits.ts';
import { findGroup } from '../../engine/rig/groups.ts';
import type { Group } from '../../engine/rig/schema.ts';
import type { State } from '../../engine/state.ts';
import type { groupOperations } from '../contract/rig-groups.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

const summaryOf = ({ fixtures, ...group }: Group) => ({ ...group, fixtureCount: fixtures.length });

function store(state: State, group: Group) {
  const rig = storeGroup(state.rig, group);
  return { state: { ...state, rig }, result: summaryOf(findGroup(rig, group.id)) };
}

export const groupHandlers: Handlers<typeof groupOperations> = {
  create_group: (state, fields, context) => store(state, { id: context.newId(), ...fields }),

  list_groups: ({ rig }, input) => pageOf(rig.groups, input, ({ name }) => name, summaryOf),

  get_group: ({ rig }, { id }) => findGroup(rig, id),

  update_group: (state, { id, ...changes }) => store(state, changed(findGroup(state.rig, id), changes)),

  delete_group(state, { id }) {
    return { state: { ...state, rig: removeGroup(state.rig, findGroup(state.rig, id)) }, result: { id } };
  },
};
