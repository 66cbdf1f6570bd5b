import { buildStage } from '../looks/build.ts';
import { type Effect, MAX_EFFECTS, type StageInput } from '../looks/schema.ts';
import { dropLooseWires } from '../modulation/prune.ts';
import { invalidField, notFound, Refusal } from '../refusal.ts';
import { withDeck, withLook } from '../show/change.ts';
import { checkDistinct, placed } from '../show/lists.ts';
import type { State } from '../state.ts';
import { findLayer, placeLayer } from './edit-layers.ts';
import { editStage, type StageChanges } from './edit-stage.ts';
import { type GoOptions, takeLook } from './takes.ts';

export function activateContent(state: State, input: StageInput & GoOptions): State {
  const { deck } = state.live;
  const look = dropLooseWires({ ...deck.look, source: buildStage(state, input, 'source') }, deck.look);
  const seconds = input.fadeSeconds ?? state.settings.sourceSwitchFadeSeconds;
  return withDeck(state, takeLook(deck, look, { seconds, curve: 'linear' }, input.quantize));
}

export function updateSource(state: State, changes: StageChanges): State {
  const { source } = state.live.deck.look;
  if (!source) throw new Refusal('CONFLICT', 'No source is live.', 'Choose one with activate_content.');
  const edit = editStage(state, source, 'source', changes);
  return withLook(edit.state, { source: edit.stage });
}

/** The effects of a layer, or without one those of the base. */
export function chainOf(state: State, layer?: string): Effect[] {
  return (layer === undefined ? state.live.deck.look : findLayer(state, layer, 'layer')).effects;
}

function withChain(state: State, layer: string | undefined, effects: Effect[]): State {
  return layer === undefined
    ? withLook(state, { effects })
    : placeLayer(state, { ...findLayer(state, layer), effects });
}

/** The id of the layer that holds an effect, unless it is the base. */
export function layerOf(state: State, effect: string | undefined): string | undefined {
  return state.live.deck.look.layers.find(({ effects }) => effects.some(({ id }) => id === effect))?.id;
}

export function findEffect(state: State, id: string, field = 'id', layer = layerOf(state, id)): Effect {
  const effect = chainOf(state, layer).find((candidate) => candidate.id === id);
  if (effect) return effect;
  throw notFound(field, `The live look has no effect with the id "${id}".`, 'list_effects gives the ids.');
}

export function addEffect(state: State, effect: Effect, position?: number, layer?: string): State {
  const effects = chainOf(state, layer);
  if (effects.length >= MAX_EFFECTS) {
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `A chain holds at most ${MAX_EFFECTS} effects.`,
      'Use remove_effect first.',
    );
  }
  return withChain(state, layer, placed(effects, effect, position));
}

export function updateEffect(
  state: State,
  id: string,
  changes: StageChanges & Partial<Pick<Effect, 'mix' | 'enabled'>>,
): State {
  const layer = layerOf(state, id);
  const edit = editStage(state, findEffect(state, id), 'effect', changes);
  const { mix = edit.stage.mix, enabled = edit.stage.enabled } = changes;
  return withChain(edit.state, layer, placed(chainOf(state, layer), { ...edit.stage, mix, enabled }));
}

export function removeEffect(state: State, id: string): State {
  const layer = layerOf(state, id);
  const effect = findEffect(state, id);
  return withChain(
    state,
    layer,
    chainOf(state, layer).filter((other) => other !== effect),
  );
}

/** Reorders the chain that holds the first id. */
export function reorderEffects(state: State, ids: string[]): State {
  checkDistinct(ids, (id) => id, 'ids', 'id');
  const layer = layerOf(state, ids[0]);
  const effects = ids.map((id, i) => {
    if (layerOf(state, id) === layer) return findEffect(state, id, `ids.${i}`);
    throw invalidField(`ids.${i}`, `is not in the same chain as ${ids[0]}`, 'Reorder one layer at a time.');
  });
  const left = chainOf(state, layer).filter((effect) => !effects.includes(effect));
  if (left.length === 0) return withChain(state, layer, effects);
  throw invalidField(
    'ids',
    `leaves out ${left.map(({ id }) => id).join(', ')}`,
    'Name every effect of the chain.',
  );
}
