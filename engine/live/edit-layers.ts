import { buildStage } from '../looks/build.ts';
import { type Layer, MAX_LAYERS } from '../looks/schema.ts';
import { checkIds } from '../looks/stages.ts';
import { notFound, Refusal } from '../refusal.ts';
import { withLook } from '../show/change.ts';
import { placed } from '../show/lists.ts';
import type { State } from '../state.ts';
import { editStage, type StageChanges } from './edit-stage.ts';

type LayerChanges = StageChanges & Partial<Pick<Layer, 'path' | 'opacity' | 'blend' | 'enabled'>>;

export function findLayer(state: State, id: string, field = 'id'): Layer {
  const layer = state.live.deck.look.layers.find((candidate) => candidate.id === id);
  if (layer) return layer;
  throw notFound(field, `The live look has no layer with the id "${id}".`, 'get_live_state gives the ids.');
}

/** Adds the layer, or replaces the one with its id. */
export function placeLayer(state: State, layer: Layer, position?: number): State {
  const layers = placed(state.live.deck.look.layers, layer, position);
  checkIds({ ...state.live.deck.look, layers }, 'look');
  if (layers.length <= MAX_LAYERS) return withLook(state, { layers });
  throw new Refusal(
    'LIMIT_EXCEEDED',
    `A look holds at most ${MAX_LAYERS} layers over its source.`,
    'Use remove_layer first.',
  );
}

export function updateLayer(state: State, id: string, changes: LayerChanges, position?: number): State {
  const before = findLayer(state, id);
  const { path, opacity = before.opacity, blend = before.blend, enabled = before.enabled } = changes;
  const switched = path === undefined ? before : { ...before, ...buildStage(state, { path }, 'source') };
  const edit = editStage(state, switched, 'source', changes);
  return placeLayer(edit.state, { ...edit.stage, opacity, blend, enabled }, position);
}

export function removeLayer(state: State, id: string): State {
  const layer = findLayer(state, id);
  return withLook(state, { layers: state.live.deck.look.layers.filter((other) => other !== layer) });
}
