import { findPreset, findShader, PRESET_FOLDER } from '../content/lookup.ts';
import { checkParameters, storable } from '../content/parameters.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { dropLooseWires, withModulation } from '../modulation/prune.ts';
import { buildModulation } from '../modulation/wires.ts';
import { checkPaletteChoice } from '../palettes/lookup.ts';
import type { State } from '../state.ts';
import { BLANK_LOOK, type Effect, type EffectInput, type Look, type LookInput } from './schema.ts';
import type { Layer, LayerInput, Stage, StageInput } from './schema.ts';
import { checkIds } from './stages.ts';

interface Ids {
  newId(): string;
}

/** Checks a stage against its shader. `at` is where the input stands, such as "contents.source.". */
export function buildStage(state: State, input: StageInput, kind: Shader['kind'], at = ''): Stage {
  const isPreset = input.path.startsWith(`${PRESET_FOLDER}/`);
  const preset = isPreset ? findPreset(state, input.path, `${at}path`) : undefined;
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

export function buildLayer(state: State, input: LayerInput, ids: Ids, at = ''): Layer {
  const { id = ids.newId(), opacity = 1, blend = 'normal', enabled = true } = input;
  const effects = (input.effects ?? []).map((effect, i) =>
    buildEffect(state, effect, ids, `${at}effects.${i}.`),
  );
  return { id, ...buildStage(state, input, 'source', at), opacity, blend, enabled, effects };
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
  const layers = contents.layers?.map((layer, i) => buildLayer(state, layer, ids, `contents.layers.${i}.`));
  if (contents.palette) checkPaletteChoice(state.show, contents.palette, 'contents.palette');
  const look = {
    source: source === undefined ? base.source : source,
    palette: contents.palette ?? base.palette,
    effects: effects ?? base.effects,
    layers: layers ?? base.layers,
    composition: { ...base.composition, ...contents.composition },
  };
  checkIds(look, 'contents');
  if (!contents.modulation) return dropLooseWires(withModulation(look, base.modulation), base);
  return withModulation(look, buildModulation(state, look, contents.modulation, 'contents.modulation.'));
}
