import { findPreset, findShader, PRESET_FOLDER } from '../content/lookup.ts';
import { checkParameters, storable } from '../content/parameters.ts';
import { checkPaletteChoice } from '../palettes/lookup.ts';
import { checkDistinct } from '../show/lists.ts';
import type { State } from '../state.ts';
import { BLANK_LOOK, type Effect, type EffectInput, type Look, type LookInput } from './schema.ts';
import type { Stage, StageInput } from './schema.ts';

interface Ids {
  newId(): string;
}

/** Checks a stage against its shader. `at` is where the input stands, such as "contents.source.". */
export function buildStage(state: State, input: StageInput, kind: 'source' | 'effect', at = ''): Stage {
  const isPreset = input.path.startsWith(`${PRESET_FOLDER}/`);
  const preset = isPreset ? findPreset(state.show, input.path, `${at}path`) : undefined;
  const path = preset?.shader ?? input.path;
  const shader = findShader(state.library, path, kind, `${at}path`);
  checkParameters(shader, input.parameters ?? {}, `${at}parameters`);
  const parameters = storable(shader, { ...preset?.parameters, ...input.parameters });
  return { path, parameters, followBeat: input.followBeat ?? false };
}

export function buildEffect(state: State, input: EffectInput, ids: Ids, at = ''): Effect {
  const { id = ids.newId(), mix = 1, enabled = true } = input;
  return { id, ...buildStage(state, input, 'effect', at), mix, enabled };
}

/** Parts that `contents` leaves out come from `base`: by default nothing but the active palette. */
export function buildLook(
  state: State,
  contents: LookInput,
  ids: Ids,
  base: Look = { ...BLANK_LOOK, palette: state.live.deck.look.palette },
): Look {
  const source = contents.source && buildStage(state, contents.source, 'source', 'contents.source.');
  const effects = contents.effects?.map((effect, i) =>
    buildEffect(state, effect, ids, `contents.effects.${i}.`),
  );
  checkDistinct(effects ?? [], (effect) => effect.id, 'contents.effects', 'id');
  if (contents.palette) checkPaletteChoice(state.show, contents.palette, 'contents.palette');
  return {
    source: source === undefined ? base.source : source,
    palette: contents.palette ?? base.palette,
    effects: effects ?? base.effects,
    composition: { ...base.composition, ...contents.composition },
  };
}
