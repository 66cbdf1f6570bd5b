import { invalidField } from '../refusal.ts';
import { channelMapOf } from './channel-map.ts';
import { places, placingGroups, selectFixtures } from './groups.ts';
import type { Group, Rig } from './schema.ts';

/** Adds a group, or replaces the one with its id. */
export function storeGroup(rig: Rig, given: Group): Rig {
  const members = selectFixtures(rig, { fixtures: given.fixtures });
  const group = { ...given, fixtures: members.map(({ id }) => id) };
  const index = rig.groups.findIndex(({ id }) => id === group.id);
  const placing = placingGroups(rig.groups);
  const torn = places(group) && members.find(({ id }) => (placing.get(id) ?? group).id !== group.id);
  if (torn) {
    const message = `"${torn.name}" already takes its region or sampling from the group "${placing.get(torn.id)!.name}"`;
    throw invalidField('fixtures', message, 'A fixture may be in many groups, but only one may place it.');
  }
  const next = { ...rig, groups: index < 0 ? [...rig.groups, group] : rig.groups.with(index, group) };
  channelMapOf(next);
  return next;
}

export function removeGroup(rig: Rig, group: Group): Rig {
  return { ...rig, groups: rig.groups.filter((other) => other !== group) };
}
