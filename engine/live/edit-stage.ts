import { findPreset, findShader } from '../content/lookup.ts';
import { checkParameters, eventNames, storable } from '../content/parameters.ts';
import type { Parameters } from '../content/schema.ts';
import type { Stage } from '../looks/schema.ts';
import { invalidField } from '../refusal.ts';
import { withDeck } from '../show/change.ts';
import type { State } from '../state.ts';

export interface StageChanges {
  /** The path of a preset, whose values replace the stage's before `parameters` apply. */
  preset?: string;
  parameters?: Parameters;
  followBeat?: boolean;
}

/** Changes a live stage's values and presses its events. The base source is the one stage without an id. */
export function editStage<S extends Stage & { id?: string }>(
  state: State,
  before: S,
  kind: 'source' | 'effect',
  changes: StageChanges,
) {
  const stage = { ...before, followBeat: changes.followBeat ?? before.followBeat };
  if (!changes.preset && !changes.parameters) return { state, stage };
  const given = changes.parameters ?? {};
  const shader = findShader(state.library, stage.path, kind, 'parameters');
  checkParameters(shader, given, 'parameters');
  const preset = changes.preset ? findPreset(state, changes.preset, 'preset') : undefined;
  if (preset && preset.shader !== stage.path) {
    const hint = `get_shader lists the presets of ${stage.path}.`;
    throw invalidField('preset', `is for ${preset.shader}, not ${stage.path}`, hint);
  }
  const parameters = storable(shader, { ...(preset ?? stage).parameters, ...given });
  const pressed = eventNames(shader).filter((name) => given[name] === true);
  return {
    state: pressed.reduce((next, name) => press(next, stage.id ?? null, name), state),
    stage: { ...stage, parameters },
  };
}

function press(state: State, stage: string | null, name: string): State {
  const { presses } = state.live.deck;
  const last = presses.find((other) => other.stage === stage && other.name === name);
  const count = (last?.count ?? 0) + 1;
  return withDeck(state, { presses: [...presses.filter((other) => other !== last), { stage, name, count }] });
}
