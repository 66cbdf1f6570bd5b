import { memoize } from '../memoize.ts';
import { invalidField, notFound } from '../refusal.ts';
import { fixturesById } from '../rig/groups.ts';
import type { Fixture, Group, Rig } from '../rig/schema.ts';
import type { Selector, Target } from './schema.ts';

const KINDS = ['fixture', 'group', 'tag'] as const;
const LISTED_BY = { fixture: 'list_fixtures', group: 'list_groups', tag: 'list_fixtures' };

function groupBy<Item>(items: readonly Item[], keysOf: (item: Item) => string[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    for (const key of keysOf(item)) groups.getOrInsert(key, []).push(item);
  }
  return groups;
}

const keysOf = ({ id, name }: { id: string; name: string }) => [`id ${id}`, `name ${name.toLowerCase()}`];
const indexFixtures = memoize((fixtures: Rig['fixtures']) =>
  groupBy(fixtures, (fixture) => [
    ...keysOf(fixture),
    ...(fixture.tags ?? []).map((tag) => `tag ${tag.toLowerCase()}`),
  ]),
);
const indexGroups = memoize((groups: Rig['groups']) => groupBy(groups, keysOf));

const membersOf = memoize((group: Group, fixtures: Rig['fixtures']) => {
  const byId = fixturesById(fixtures);
  return group.fixtures.flatMap((id) => byId.get(id) ?? []);
});

function lookUp<Item>(index: Map<string, Item[]>, id: string | undefined, name: string): Item[] {
  return index.get(`id ${id ?? name}`) ?? index.get(`name ${name.toLowerCase()}`) ?? [];
}

/** None, if this rig has no such fixture, group or tag. Names match in any letter case. */
export function fixturesOf(rig: Rig, { fixture, group, tag = '', id }: Target): readonly Fixture[] {
  if (fixture !== undefined) return lookUp(indexFixtures(rig.fixtures), id, fixture);
  if (group === undefined) return indexFixtures(rig.fixtures).get(`tag ${tag.toLowerCase()}`) ?? [];
  const found = lookUp(indexGroups(rig.groups), id, group).map((each) => membersOf(each, rig.fixtures));
  return found.length === 1 ? found[0]! : found.flat();
}

export function selectsAnything(selector: Selector): boolean {
  return KINDS.some((kind) => selector[kind] !== undefined);
}

export function describeTarget(target: Target): string {
  const kind = KINDS.find((each) => target[each] !== undefined) ?? 'fixture';
  return `the ${kind} "${target[kind]}"`;
}

/** The target as it is stored: by name, so that it travels, and with the id that it has on this rig. */
export function storedTarget(rig: Rig, target: Target, prefix = ''): Target {
  const [kind, second] = KINDS.filter((each) => target[each] !== undefined);
  if (!kind || second) {
    const hint = 'To reach several fixtures, make them a group or give them a tag.';
    throw invalidField(prefix + (second ?? 'fixture'), 'give one of fixture, group and tag', hint);
  }
  const name = target[kind]!;
  if (kind === 'tag') return { tag: name };
  const index = kind === 'fixture' ? indexFixtures(rig.fixtures) : indexGroups(rig.groups);
  const [found, namesake] = lookUp<{ id: string; name: string }>(index, target.id, name);
  return found && !namesake ? { [kind]: found.name, id: found.id } : { [kind]: name };
}

/** For live controls, where a name that finds nothing is a mistake. */
export function findTarget(rig: Rig, selector: Selector): { target: Target; fixtures: readonly Fixture[] } {
  const target = storedTarget(rig, selector);
  const fixtures = fixturesOf(rig, target);
  if (fixtures.length > 0) return { target, fixtures };
  const kind = KINDS.find((each) => target[each] !== undefined)!;
  throw notFound(
    kind,
    `No fixture answers to ${describeTarget(target)}.`,
    `${LISTED_BY[kind]} shows what there is.`,
  );
}
