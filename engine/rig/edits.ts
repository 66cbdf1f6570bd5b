import { findType, typesUsedBy } from '../fixture-types/lookup.ts';
import type { TypeLibrary } from '../fixture-types/schema.ts';
import { notFound, Refusal } from '../refusal.ts';
import { named } from '../show/lists.ts';
import { channelMapOf } from './channel-map.ts';
import { settleOutput } from './output-rules.ts';
import type { Output } from './output-schema.ts';
import type { Canvas, Fixture, Rig } from './schema.ts';

/** Fields to set. One that is left out stays, and null clears one that is optional. */
export type Changes<Item> = {
  [Field in Exclude<keyof Item, 'id'>]?: Item[Field] | (undefined extends Item[Field] ? null : never);
};

export function findOutput(rig: Rig, id: string, path = 'id'): Output {
  return find(rig.outputs, id, 'DMX output', 'list_dmx_outputs', path);
}

export function findFixture(rig: Rig, id: string): Fixture {
  return find(rig.fixtures, id, 'fixture', 'list_fixtures');
}

export function changeCanvas(rig: Rig, changes: Changes<Canvas>): Rig {
  const next = { ...rig, canvas: changed(rig.canvas, changes) };
  channelMapOf(next);
  return next;
}

export function addOutput(rig: Rig, output: Output): Rig {
  const next = { ...rig, outputs: [...rig.outputs, settleOutput(output, output)] };
  channelMapOf(next);
  return next;
}

export function changeOutput(rig: Rig, id: string, changes: Changes<Output>): Rig {
  const before = findOutput(rig, id);
  const output = settleOutput(changed(before, changes), changes);
  const next = { ...rig, outputs: rig.outputs.with(rig.outputs.indexOf(before), output) };
  // Nothing else about an output can make its fixtures' addresses invalid.
  channelMapOf(next, () => (changes.protocol ? 'protocol' : 'splitPixels'));
  return next;
}

export function removeOutput(rig: Rig, id: string, unpatch: boolean): Rig {
  const output = findOutput(rig, id);
  const isPatchedHere = ({ patch }: Fixture) => patch?.output === id;
  const names = rig.fixtures.filter(isPatchedHere).map(({ name }) => `"${name}"`);
  if (names.length > 0 && !unpatch) {
    throw new Refusal(
      'CONFLICT',
      `Output "${output.name}" carries ${named('fixture', names)}.`,
      'Pass unpatch: true to drop their addresses, or clear its host with update_dmx_output to keep them.',
    );
  }
  return {
    ...rig,
    outputs: rig.outputs.filter((other) => other !== output),
    fixtures: rig.fixtures.map((fixture) =>
      isPatchedHere(fixture) ? changed(fixture, { patch: null }) : fixture,
    ),
  };
}

/** The rig takes a copy of each type that it lacks from `typeLibrary`. */
export function addFixtures(rig: Rig, added: Fixture[], typeLibrary?: TypeLibrary): Rig {
  const seen = new Set<string>();
  added.forEach(({ type }, index) => {
    if (seen.size < seen.add(type).size) findType({ rig, typeLibrary }, type, `fixtures.${index}.type`);
  });
  const next = withFixtures(rig, [...rig.fixtures, ...added], typeLibrary);
  channelMapOf(next, (index, field) => `fixtures.${index - rig.fixtures.length}.${field}`);
  return next;
}

export function changeFixtures(
  rig: Rig,
  chosen: Fixture[],
  changes: Changes<Fixture>,
  library?: TypeLibrary,
  prefix = '',
): Rig {
  const isChosen = new Set(chosen);
  const fixtures = rig.fixtures.map((fixture) => {
    if (!isChosen.has(fixture)) return fixture;
    // Modes belong to a type, so another type starts at its first.
    const retyped = changes.type !== undefined && changes.type !== fixture.type;
    return changed<Fixture>(fixture, retyped ? { mode: null, ...changes } : changes);
  });
  const next = withFixtures(rig, fixtures, library);
  channelMapOf(next, (_index, field) => prefix + field);
  return next;
}

export function removeFixtures(rig: Rig, removed: Fixture[]): Rig {
  const ids = new Set(removed.map(({ id }) => id));
  const groups = rig.groups.map((group) => {
    const fixtures = group.fixtures.filter((id) => !ids.has(id));
    return fixtures.length < group.fixtures.length ? { ...group, fixtures } : group;
  });
  const kept = rig.fixtures.filter(({ id }) => !ids.has(id));
  return withFixtures({ ...rig, groups }, kept);
}

function withFixtures(rig: Rig, fixtures: Fixture[], typeLibrary?: TypeLibrary): Rig {
  return { ...rig, fixtures, fixtureTypes: typesUsedBy({ rig, typeLibrary }, fixtures) };
}

function find<Item extends { id: string }>(
  items: Item[],
  id: string,
  noun: string,
  list: string,
  path = 'id',
): Item {
  const item = items.find((candidate) => candidate.id === id);
  if (item) return item;
  throw notFound(path, `There is no ${noun} with the id "${id}".`, `${list} gives the ids.`);
}

export function changed<Item extends object>(item: Item, changes: Changes<Item>): Item {
  const fields = Object.entries({ ...item, ...changes });
  return Object.fromEntries(fields.filter(([, value]) => value !== null)) as Item;
}
