import * as edits from '../../engine/rig/edits.ts';
import { OUTPUT_PRESETS, withPreset } from '../../engine/rig/output-presets.ts';
import type { Output } from '../../engine/rig/output-schema.ts';
import type { rigOperations } from '../contract/rig.ts';
import { fixtureHandlers } from './fixtures.ts';
import { geometryHandlers } from './geometry.ts';
import { groupHandlers } from './groups.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';
import { placementHandlers } from './placement.ts';

const outputText = ({ name, protocol, host = '' }: Output) => `${name} ${protocol} ${host}`;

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

  get_dmx_output_health: ({ rig }, { state, ...input }, { output }) => {
    const chosen = rig.outputs.filter(({ id }) => !state || output.health(id).state === state);
    return pageOf(chosen, input, outputText, ({ id, name }) => ({ id, name, ...output.health(id) }));
  },

  update_dmx_output(state, { id, ...changes }) {
    const rig = edits.changeOutput(state.rig, id, changes);
    return { state: { ...state, rig }, result: edits.findOutput(rig, id) };
  },

  delete_dmx_output(state, { id, unpatch }) {
    return { state: { ...state, rig: edits.removeOutput(state.rig, id, unpatch) }, result: { id } };
  },

  ...fixtureHandlers,
  ...groupHandlers,
  ...geometryHandlers,
  ...placementHandlers,
};
