import { findPreset, findShader } from '../content/lookup.ts';
import { checkParameters, eventNames, storable } from '../content/parameters.ts';
import type { Parameters } from '../content/schema.ts';
import { buildStage } from '../looks/build.ts';
import { type Effect, MAX_EFFECTS, type Stage, type StageInput } from '../looks/schema.ts';
import { invalidField, notFound, Refusal } from '../refusal.ts';
import { withDeck, withLook } from '../show/change.ts';
import { checkDistinct, placed } from '../show/lists.ts';
import type { State } from '../state.ts';
import { type GoOptions, takeLook } from './takes.ts';

export interface StageChanges {
  /** The path of a preset, whose values replace the stage's before `parameters` apply. */
  preset?: string;
  parameters?: Parameters;
  followBeat?: boolean;
}

export function activateContent(state: State, input: StageInput & GoOptions): State {
  const { deck } = state.live;
  const look = { ...deck.look, source: buildStage(state, input, 'source') };
  const seconds = input.fadeSeconds ?? state.settings.sourceSwitchFadeSeconds;
  return withDeck(state, takeLook(deck, look, { seconds, curve: 'linear' }, input.quantize));
}

export function updateSource(state: State, changes: StageChanges): State {
  const { source } = state.live.deck.look;
  if (!source) throw new Refusal('CONFLICT', 'No source is live.', 'Choose one with activate_content.');
  const edit = editStage(state, source, null, changes);
  return withLook(edit.state, { source: edit.stage });
}

export function findEffect(state: State, id: string, field = 'id'): Effect {
  const effect = state.live.deck.look.effects.find((candidate) => candidate.id === id);
  if (effect) return effect;
  throw notFound(field, `The live look has no effect with the id "${id}".`, 'list_effects gives the ids.');
}

export function addEffect(state: State, effect: Effect, position?: number): State {
  const { effects } = state.live.deck.look;
  if (effects.length >= MAX_EFFECTS) {
    throw new Refusal(
      'LIMIT_EXCEEDED',
      `A look holds at most ${MAX_EFFECTS} effects.`,
      'Use remove_effect first.',
    );
  }
  return withLook(state, { effects: placed(effects, effect, position) });
}

export function updateEffect(
  state: State,
  id: string,
  changes: StageChanges & Partial<Pick<Effect, 'mix' | 'enabled'>>,
): State {
  const edit = editStage(state, findEffect(state, id), id, changes);
  const { mix = edit.stage.mix, enabled = edit.stage.enabled } = changes;
  return withLook(edit.state, {
    effects: placed(state.live.deck.look.effects, { ...edit.stage, mix, enabled }),
  });
}

export function removeEffect(state: State, id: string): State {
  const effect = findEffect(state, id);
  return withLook(state, { effects: state.live.deck.look.effects.filter((other) => other !== effect) });
}

export function reorderEffects(state: State, ids: string[]): State {
  checkDistinct(ids, (id) => id, 'ids', 'id');
  const effects = ids.map((id, i) => findEffect(state, id, `ids.${i}`));
  const left = state.live.deck.look.effects.filter((effect) => !effects.includes(effect));
  if (left.length === 0) return withLook(state, { effects });
  throw invalidField(
    'ids',
    `leaves out ${left.map(({ id }) => id).join(', ')}`,
    'Name every effect of the chain.',
  );
}

/** `effect` is the stage's id, or null for the source. */
function editStage<S extends Stage>(state: State, before: S, effect: string | null, changes: StageChanges) {
  const stage = { ...before, followBeat: changes.followBeat ?? before.followBeat };
  if (!changes.preset && !changes.parameters) return { state, stage };
  const given = changes.parameters ?? {};
  const shader = findShader(state.library, stage.path, effect === null ? 'source' : 'effect', 'parameters');
  checkParameters(shader, given, 'parameters');
  const preset = changes.preset ? findPreset(state.show, changes.preset, 'preset') : undefined;
  if (preset && preset.shader !== stage.path) {
    const hint = `get_shader lists the presets of ${stage.path}.`;
    throw invalidField('preset', `is for ${preset.shader}, not ${stage.path}`, hint);
  }
  const parameters = storable(shader, { ...(preset ?? stage).parameters, ...given });
  const pressed = eventNames(shader).filter((name) => given[name] === true);
  return {
    state: pressed.reduce((next, name) => press(next, effect, name), state),
    stage: { ...stage, parameters },
  };
}

function press(state: State, effect: string | null, name: string): State {
  const { presses } = state.live.deck;
  const last = presses.find((other) => other.effect === effect && other.name === name);
  const count = (last?.count ?? 0) + 1;
  return withDeck(state, {
    presses: [...presses.filter((other) => other !== last), { effect, name, count }],
  });
}
