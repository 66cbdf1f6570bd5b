import { findLayer, placeLayer, removeLayer, updateLayer } from '../../engine/live/edit-layers.ts';
import { buildLayer } from '../../engine/looks/build.ts';
import { layerWithAllValues } from '../../engine/looks/stages.ts';
import type { State } from '../../engine/state.ts';
import type { layerOperations } from '../contract/layers.ts';
import type { Handlers } from './handler.ts';

const withLayer = (state: State, id: string) => ({
  state,
  result: layerWithAllValues(findLayer(state, id), state.library),
});

export const layerHandlers: Handlers<typeof layerOperations> = {
  add_layer(state, input, context) {
    const layer = buildLayer(state, input, context);
    return withLayer(placeLayer(state, layer, input.position), layer.id);
  },

  update_layer: (state, changes) =>
    withLayer(updateLayer(state, changes.id, changes, changes.position), changes.id),

  remove_layer(before, { id }) {
    const state = removeLayer(before, id);
    return { state, result: { ids: state.live.deck.look.layers.map((layer) => layer.id) } };
  },
};
