import type { FixtureType } from '../fixture-types/schema.ts';
import type { Reading } from '../formats/import/reader.ts';
import { checkSize, type ReadFixture } from '../formats/setups/setup.ts';
import { Refusal } from '../refusal.ts';
import { channelMapOf } from '../rig/channel-map.ts';
import { addFixtures, findOutput } from '../rig/edits.ts';
import { places as placesFixtures } from '../rig/groups.ts';
import { mount, type Mounted } from '../rig/mounting.ts';
import { fixtureSchema, type Fixture, type Group, type Rig } from '../rig/schema.ts';
import type { State } from '../state.ts';
import { arrange, type Place } from './arrange.ts';
import { TypeMatcher, type MatchedType } from './match-type.ts';
import { chooseOutputs } from './outputs.ts';
import { Patcher } from './patcher.ts';
import { Report, type ImportOptions } from './report.ts';
import { Twins } from './twins.ts';

const LONGEST_NAME = 200;

export interface AddedSetup {
  rig: Rig;
  /** In the file's order, with those that the rig had already. */
  fixtures: Fixture[];
  placeholders: FixtureType[];
  report: Report;
}

type Say = (reason: string) => void;

/** Adds what a file holds to the rig, and changes nothing that is there. `ownIds` are the file's types' ids. */
export function addSetup(
  state: State,
  reading: Reading<unknown>,
  ownIds: string[],
  options: ImportOptions,
): AddedSetup {
  const report = new Report([...reading.unmapped], [...(reading.notes ?? [])]);
  const given = options.output === undefined ? undefined : findOutput(state.rig, options.output);
  if (reading.fixtures.length === 0) {
    if (ownIds.length === 0) report.notes.push('The file holds no fixtures.');
    return { rig: state.rig, fixtures: [], placeholders: [], report };
  }

  const matcher = new TypeMatcher(state, ownIds);
  const types = reading.fixtures.map(({ type, points, pixels }) =>
    matcher.match(type, points ? points.length / 3 : pixels),
  );
  checkSize(
    types.length,
    types.reduce((sum, { pixels }) => sum + pixels, 0),
  );
  const places = arrange(reading.fixtures, types, reading, state.rig.canvas, report.notes);
  const outputs = chooseOutputs(state.rig, reading, options, report);
  const fixtureTypes = [...new Set([...state.rig.fixtureTypes, ...types.map(({ type }) => type)])];
  const rig = { ...state.rig, outputs: [...state.rig.outputs, ...outputs.added], fixtureTypes };

  const patcher = new Patcher(state.rig);
  const twins = new Twins(channelMapOf(state.rig));
  const added: Fixture[] = [];
  const fixtures = reading.fixtures.map((read, index) => {
    const say: Say = (reason) =>
      report.leaveOut(read.source ? `${read.name} (${read.source})` : read.name, reason);
    const mounted = mountRead(rig, read, types[index]!, places[index]!, options.newId(), say);
    const { fixture } = mounted;
    const output = read.output === undefined ? given : outputs.byIndex[read.output];
    if (read.address === undefined) {
      say(`${read.whyUnpatched ?? 'The file gives it no address'}, so it is not patched.`);
    } else if (output) {
      const readOutput = reading.outputs?.[read.output ?? -1] ?? {};
      const patch = patcher.patchFor(read, readOutput, output, mounted);
      const twin = twins.take(mounted, patch);
      if (twin) return twin;
      try {
        patcher.claim(mounted, patch, output, readOutput);
        fixture.patch = patch;
      } catch (error) {
        if (!(error instanceof Refusal)) throw error;
        const place = patch.universe === undefined ? patch.address : `${patch.universe}/${patch.address}`;
        say(
          `${error.errors[0]?.message.concat('.') ?? error.message} It is added without its address, ${place}.`,
        );
      }
    }
    const twin = !fixture.patch && read.address !== 'next' && twins.take(mounted);
    if (twin) return twin;
    added.push(fixture);
    return fixture;
  });

  const kept = fixtures.length - added.length;
  if (kept > 0) report.notes.push(`${kept} fixtures are in the rig already, and are left as they are.`);
  if (fixtures.some(({ patch }, index) => !patch && reading.fixtures[index]!.address === 'next') && !given) {
    report.notes.push('The file holds no addresses. Import it with `output`, or patch it with update_patch.');
  }
  const groups = joinGroups(rig.groups, reading.fixtures, fixtures, options);
  return {
    rig: addFixtures({ ...rig, groups }, added),
    fixtures,
    placeholders: [...matcher.placeholders.values()],
    report,
  };
}

function mountRead(
  rig: Rig,
  read: ReadFixture,
  matched: MatchedType,
  place: Place,
  id: string,
  say: Say,
): Mounted {
  const { type, mode, order, problem } = matched;
  const fixture: Fixture = { id, name: shortName(read.name), type: type.id, ...place };
  if (mode !== type.modes[0]) fixture.mode = mode.name;
  if (problem) say(problem);
  if (read.name.length > LONGEST_NAME) say(`Its name is cut to ${LONGEST_NAME} characters.`);
  if (read.tags) {
    const tags = fixtureSchema.shape.tags.safeParse(read.tags);
    if (tags.success) fixture.tags = tags.data;
    else say(`Its tags are left out: ${tags.error.issues[0]!.message}.`);
  }
  try {
    return mount(rig, order ? { ...fixture, order: order.toUpperCase() } : fixture);
  } catch (error) {
    if (!(error instanceof Refusal) || error.errors[0]?.path !== 'order') throw error;
    say(`${error.errors[0].message}. It has the type's own order.`);
    return mount(rig, fixture);
  }
}

const shortName = (name: string) => name.trim().slice(0, LONGEST_NAME).trim() || 'Unnamed';

/** A group of the rig gains members only if it has no region or sampling, which would move or change them. */
function joinGroups(
  groups: Group[],
  reads: ReadFixture[],
  fixtures: Fixture[],
  options: ImportOptions,
): Group[] {
  const members = new Map<string, Set<string>>();
  reads.forEach(({ groups: names = [] }, index) => {
    for (const name of names.map(shortName)) members.getOrInsert(name, new Set()).add(fixtures[index]!.id);
  });
  if (members.size === 0) return groups;
  const joined = groups.map((group) => {
    const ids = members.get(group.name);
    const all = new Set([...group.fixtures, ...(ids ?? [])]);
    if (all.size > group.fixtures.length && placesFixtures(group)) return group;
    members.delete(group.name);
    return all.size > group.fixtures.length ? { ...group, fixtures: [...all] } : group;
  });
  return [
    ...joined,
    ...[...members].map(([name, ids]) => ({ id: options.newId(), name, fixtures: [...ids] })),
  ];
}
