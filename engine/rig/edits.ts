import { Refusal } from '../refusal.ts';
import { named } from '../show/lists.ts';
import { checkRig } from './compile.ts';
import { settleOutput } from './output-rules.ts';
import type { Output } from './output-schema.ts';
import type { Canvas, Fixture, Rig } from './schema.ts';

/** Fields to set. One that is left out stays, and null clears one that is optional. */
export type Changes<Item> = {
  [Field in Exclude<keyof Item, 'id'>]?: Item[Field] | (undefined extends Item[Field] ? null : never);
};

export function findOutput(rig: Rig, id: string): Output {
  return find(rig.outputs, id, 'DMX output', 'list_dmx_outputs');
}

export function findFixture(rig: Rig, id: string): Fixture {
  return find(rig.fixtures, id, 'fixture', 'list_fixtures');
}

export function changeCanvas(rig: Rig, changes: Changes<Canvas>): Rig {
  const next = { ...rig, canvas: changed(rig.canvas, changes) };
  checkRig(next);
  return next;
}

export function addOutput(rig: Rig, output: Output): Rig {
  const next = { ...rig, outputs: [...rig.outputs, settleOutput(output, output)] };
  checkRig(next);
  return next;
}

export function changeOutput(rig: Rig, id: string, changes: Changes<Output>): Rig {
  const before = findOutput(rig, id);
  const output = settleOutput(changed(before, changes), changes);
  const next = { ...rig, outputs: rig.outputs.with(rig.outputs.indexOf(before), output) };
  // Nothing else about an output can make its fixtures' addresses invalid.
  checkRig(next, () => 'protocol');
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

export function addFixtures(rig: Rig, added: Fixture[]): Rig {
  const next = { ...rig, fixtures: [...rig.fixtures, ...added] };
  checkRig(next, (index, field) => `fixtures.${index - rig.fixtures.length}.patch.${field}`);
  return next;
}

export function changeFixture(rig: Rig, id: string, changes: Changes<Fixture>): Rig {
  const before = findFixture(rig, id);
  const next = {
    ...rig,
    fixtures: rig.fixtures.with(rig.fixtures.indexOf(before), changed(before, changes)),
  };
  checkRig(next, (_index, field) => `patch.${field}`);
  return next;
}

export function removeFixture(rig: Rig, id: string): Rig {
  const fixture = findFixture(rig, id);
  return { ...rig, fixtures: rig.fixtures.filter((other) => other !== fixture) };
}

function find<Item extends { id: string }>(items: Item[], id: string, noun: string, list: string): Item {
  const item = items.find((candidate) => candidate.id === id);
  if (item) return item;
  throw new Refusal('NOT_FOUND', `There is no ${noun} with the id "${id}".`, `${list} gives the ids.`);
}

function changed<Item extends object>(item: Item, changes: Changes<Item>): Item {
  const fields = Object.entries({ ...item, ...changes });
  return Object.fromEntries(fields.filter(([, value]) => value !== null)) as Item;
}
