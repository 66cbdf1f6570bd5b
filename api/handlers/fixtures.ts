import { addressOf, channelOf, endOf } from '../../engine/rig/addressing.ts';
import { changePatch } from '../../engine/rig/auto-patch.ts';
import * as edits from '../../engine/rig/edits.ts';
import { findGroup, hasTag, requireFixtures } from '../../engine/rig/groups.ts';
import { mount } from '../../engine/rig/mounting.ts';
import { unpackPoints } from '../../engine/rig/points-schema.ts';
import type { Fixture, Rig } from '../../engine/rig/schema.ts';
import type { fixtureOperations, FixtureSummary } from '../contract/rig-fixtures.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

/** A fixture of `rig` as `list_fixtures` gives it. */
export function fixtureSummary(rig: Rig, fixture: Fixture): FixtureSummary {
  const { layout, patch } = fixture;
  const mounted = mount(rig, fixture);
  const output = patch && rig.outputs.find(({ id }) => id === patch.output);
  const summary: FixtureSummary = {
    ...fixture,
    mode: mounted.mode.name,
    gamma: mounted.gamma,
    pixelCount: mounted.pixelCount,
    footprint: mounted.units * mounted.personality.channels.length,
  };
  if (output) summary.lastChannel = addressOf(endOf(mounted, output, channelOf(patch)) - 1, output);
  if (layout?.kind === 'points') {
    summary.layout = { kind: layout.kind, projection: layout.projection, fit: layout.fit };
  }
  return summary;
}

export const fixtureHandlers: Handlers<typeof fixtureOperations> = {
  create_fixtures(state, { fixtures }, context) {
    const added = fixtures.map((fields) => ({ id: context.newId(), ...fields }));
    const rig = edits.addFixtures(state.rig, added, state.typeLibrary);
    return { state: { ...state, rig }, result: { fixtures: added.map((each) => fixtureSummary(rig, each)) } };
  },

  list_fixtures({ rig }, { output, group, tag, ...input }) {
    if (output !== undefined) edits.findOutput(rig, output);
    const members = group === undefined ? undefined : new Set(findGroup(rig, group, 'group').fixtures);
    const fixtures = rig.fixtures.filter(
      (fixture) =>
        (output === undefined || fixture.patch?.output === output) &&
        (!members || members.has(fixture.id)) &&
        (tag === undefined || hasTag(fixture, tag)),
    );
    const textOf = ({ name, type, tags = [] }: Fixture) => `${name} ${type} ${tags.join(' ')}`;
    return pageOf(fixtures, input, textOf, (fixture) => fixtureSummary(rig, fixture));
  },

  get_fixture({ rig }, { id }) {
    const fixture = edits.findFixture(rig, id);
    const { layout } = fixture;
    const plain = layout?.kind === 'points' ? { ...layout, points: unpackPoints(layout.points) } : layout;
    return { ...fixtureSummary(rig, fixture), layout: plain };
  },

  update_fixture(state, { id, ...changes }) {
    const rig = edits.changeFixtures(
      state.rig,
      [edits.findFixture(state.rig, id)],
      changes,
      state.typeLibrary,
    );
    return { state: { ...state, rig }, result: fixtureSummary(rig, edits.findFixture(rig, id)) };
  },

  update_fixtures(state, { set, ...selection }) {
    const chosen = requireFixtures(state.rig, selection);
    const rig = edits.changeFixtures(state.rig, chosen, set, state.typeLibrary, 'set.');
    return { state: { ...state, rig }, result: { updated: chosen.length } };
  },

  update_patch(state, { changes }) {
    const { rig, patched } = changePatch(state.rig, changes);
    const fixtures = patched.map((fixture) => {
      const { id, name, patch, lastChannel } = fixtureSummary(rig, fixture);
      return { id, name, patch, lastChannel };
    });
    return { state: { ...state, rig }, result: { fixtures } };
  },

  delete_fixture(state, { id }) {
    const rig = edits.removeFixtures(state.rig, [edits.findFixture(state.rig, id)]);
    return { state: { ...state, rig }, result: { id } };
  },

  delete_fixtures(state, selection) {
    const chosen = requireFixtures(state.rig, selection);
    return {
      state: { ...state, rig: edits.removeFixtures(state.rig, chosen) },
      result: { deleted: chosen.length },
    };
  },
};
