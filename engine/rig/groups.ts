import { memoize } from '../memoize.ts';
import { invalidField, notFound } from '../refusal.ts';
import type { Fixture, Group, Rig, Selection } from './schema.ts';

export const fixturesById = memoize(
  (fixtures: Fixture[]) => new Map(fixtures.map((each) => [each.id, each])),
);

/** By fixture id, the group that gives it a region or a way of sampling. */
export const placingGroups = memoize((groups: Group[]) => {
  const placing = new Map<string, Group>();
  for (const group of groups.filter(places)) for (const id of group.fixtures) placing.set(id, group);
  return placing;
});

export function places({ region, sampling }: Group): boolean {
  return region !== undefined || sampling !== undefined;
}

export function findGroup(rig: Rig, id: string, path = 'id'): Group {
  const group = rig.groups.find((candidate) => candidate.id === id);
  if (group) return group;
  throw notFound(path, `There is no group with the id "${id}".`, 'list_groups gives the ids.');
}

/** In any letter case. */
export function hasTag({ tags }: Fixture, tag: string): boolean {
  return tags?.some((own) => own.toLowerCase() === tag.toLowerCase()) ?? false;
}

/**
 * The fixtures named, then the group's, then those with the tag, each once. It refuses a part that names
 * nothing. `prefix` stands before the paths of errors, as in "changes.0.".
 */
export function selectFixtures(rig: Rig, { fixtures = [], group, tag }: Selection, prefix = ''): Fixture[] {
  const members = group === undefined ? [] : findGroup(rig, group, `${prefix}group`).fixtures;
  const named = [...fixtures, ...members].map((id, index) => {
    const fixture = fixturesById(rig.fixtures).get(id);
    if (fixture) return fixture;
    const message = `There is no fixture with the id "${id}".`;
    throw notFound(`${prefix}fixtures.${index}`, message, 'list_fixtures gives the ids.');
  });
  const tagged = tag === undefined ? [] : rig.fixtures.filter((fixture) => hasTag(fixture, tag));
  if (tag !== undefined && tagged.length === 0) {
    throw notFound(`${prefix}tag`, `No fixture has the tag "${tag}".`, 'list_fixtures shows the tags.');
  }
  return [...new Set([...named, ...tagged])];
}

/** As `selectFixtures`, for an edit that makes no sense with nothing named. */
export function requireFixtures(rig: Rig, selection: Selection, prefix = ''): Fixture[] {
  if (selection.fixtures ?? selection.group ?? selection.tag) return selectFixtures(rig, selection, prefix);
  throw invalidField(`${prefix}fixtures`, 'No fixture is named', 'Give fixtures, a group or a tag.');
}
