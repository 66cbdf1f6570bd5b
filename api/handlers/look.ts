import {
  activateContent,
  addEffect,
  chainOf,
  findEffect,
  layerOf,
  removeEffect,
  reorderEffects,
  updateEffect,
  updateSource,
} from '../../engine/live/edit-look.ts';
import { buildEffect } from '../../engine/looks/build.ts';
import { withAllValues } from '../../engine/looks/stages.ts';
import { lookWarnings } from '../../engine/looks/warnings.ts';
import { withComposition } from '../../engine/show/change.ts';
import type { State } from '../../engine/state.ts';
import type { lookOperations } from '../contract/look.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

const sourceOf = ({ live, library }: State) => withAllValues(live.deck.look.source!, library);
const withEffect = (state: State, id: string) => ({
  state,
  result: withAllValues(findEffect(state, id), state.library),
});
const withChain = (state: State, layer?: string) => ({
  state,
  result: { ids: chainOf(state, layer).map(({ id }) => id) },
});

export const lookHandlers: Handlers<typeof lookOperations> = {
  activate_content(before, input) {
    const state = activateContent(before, input);
    const { take, look } = state.live.deck;
    const warnings = lookWarnings(look, state.library);
    return { state, result: { ...sourceOf(state), fadeSeconds: take.fade.seconds, warnings } };
  },

  update_source(before, changes) {
    const state = updateSource(before, changes);
    return { state, result: sourceOf(state) };
  },

  list_effects: (state, input) =>
    pageOf(
      chainOf(state, input.layer),
      input,
      ({ path }) => path,
      (effect) => withAllValues(effect, state.library),
    ),

  add_effect(state, input, context) {
    const effect = buildEffect(state, input, context);
    return withEffect(addEffect(state, effect, input.position, input.layer), effect.id);
  },

  update_effect: (state, changes) => withEffect(updateEffect(state, changes.id, changes), changes.id),

  reorder_effects: (state, { ids }) => withChain(reorderEffects(state, ids), layerOf(state, ids[0])),

  remove_effect: (state, { id }) => withChain(removeEffect(state, id), layerOf(state, id)),

  get_composition: ({ live }) => live.deck.look.composition,

  update_composition(before, changes) {
    const state = withComposition(before, changes);
    return { state, result: state.live.deck.look.composition };
  },
};
