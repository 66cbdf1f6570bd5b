import { lastChannelOf } from '../../engine/rig/addressing.ts';
import * as edits from '../../engine/rig/edits.ts';
import { pixelCount } from '../../engine/rig/layouts.ts';
import { OUTPUT_PRESETS, withPreset } from '../../engine/rig/output-presets.ts';
import type { Output } from '../../engine/rig/output-schema.ts';
import type { Fixture } from '../../engine/rig/schema.ts';
import type { FixtureDetail, FixtureSummary } from '../contract/rig-fixtures.ts';
import type { rigOperations } from '../contract/rig.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

const outputText = ({ name, protocol, host = '' }: Output) => `${name} ${protocol} ${host}`;

function detailOf(fixture: Fixture): FixtureDetail {
  const { layout, patch } = fixture;
  const end = patch && { lastChannel: lastChannelOf(fixture, patch) };
  return { ...fixture, pixelCount: pixelCount(layout), ...end };
}

function summaryOf(fixture: Fixture): FixtureSummary {
  const { layout } = fixture;
  return { ...detailOf(fixture), layout: layout.kind === 'points' ? { kind: layout.kind } : layout };
}

export const rigHandlers: Handlers<typeof rigOperations> = {
  get_canvas: ({ rig }) => rig.canvas,

  update_canvas(state, changes) {
    const rig = edits.changeCanvas(state.rig, changes);
    return { state: { ...state, rig }, result: rig.canvas };
  },

  create_dmx_output(state, { preset, ...fields }, context) {
    const rig = edits.addOutput(state.rig, { id: context.newId(), ...withPreset(preset, fields) });
    return { state: { ...state, rig }, result: rig.outputs.at(-1)! };
  },

  list_dmx_output_presets: (_state, input) =>
    pageOf(
      OUTPUT_PRESETS,
      input,
      ({ id, name }) => `${id} ${name}`,
      (preset) => preset,
    ),

  list_dmx_outputs: ({ rig }, input) => pageOf(rig.outputs, input, outputText, (output) => output),

  get_dmx_output: ({ rig }, { id }) => edits.findOutput(rig, id),

  get_dmx_output_health: ({ rig }, input, { output }) =>
    pageOf(rig.outputs, input, outputText, ({ id, name }) => ({ id, name, ...output.health(id) })),

  update_dmx_output(state, { id, ...changes }) {
    const rig = edits.changeOutput(state.rig, id, changes);
    return { state: { ...state, rig }, result: edits.findOutput(rig, id) };
  },

  delete_dmx_output(state, { id, unpatch }) {
    return { state: { ...state, rig: edits.removeOutput(state.rig, id, unpatch) }, result: { id } };
  },

  create_fixtures(state, { fixtures }, context) {
    const added = fixtures.map((fields) => ({ id: context.newId(), ...fields }));
    const rig = edits.addFixtures(state.rig, added);
    return { state: { ...state, rig }, result: { fixtures: added.map(summaryOf) } };
  },

  list_fixtures({ rig }, { output, ...input }) {
    if (output !== undefined) edits.findOutput(rig, output);
    const fixtures = rig.fixtures.filter(({ patch }) => output === undefined || patch?.output === output);
    return pageOf(fixtures, input, ({ name, type }) => `${name} ${type}`, summaryOf);
  },

  get_fixture: ({ rig }, { id }) => detailOf(edits.findFixture(rig, id)),

  update_fixture(state, { id, ...changes }) {
    const rig = edits.changeFixture(state.rig, id, changes);
    return { state: { ...state, rig }, result: summaryOf(edits.findFixture(rig, id)) };
  },

  delete_fixture(state, { id }) {
    return { state: { ...state, rig: edits.removeFixture(state.rig, id) }, result: { id } };
  },
};
