import { stagesOf } from '../looks/stages.ts';
import { invalidField, Refusal } from '../refusal.ts';
import { withShow } from '../show/change.ts';
import { checkRoomFor } from '../show/lists.ts';
import type { State } from '../state.ts';
import { findEntry, findPreset, presetPath } from './lookup.ts';
import { checkParameters, storable } from './parameters.ts';
import type { Parameters, Preset } from './schema.ts';

/** Without `parameters`, the values that the shader has in the live look. */
export function buildPreset(state: State, path: string, name: string, parameters?: Parameters): Preset {
  const { shader } = findEntry(state.library, path);
  if (parameters) checkParameters(shader, parameters, 'parameters');
  const values =
    parameters ?? stagesOf(state.live.deck.look).find((stage) => stage.path === path)?.parameters;
  if (values) return { shader: path, name, parameters: storable(shader, values) };
  throw invalidField(
    'parameters',
    `are needed, since ${path} is not in the live look`,
    'Give the values to store.',
  );
}

export function savePreset(state: State, preset: Preset, overwrite: boolean): State {
  const { presets } = state.show;
  const taken = presets.findIndex((other) => presetPath(other) === presetPath(preset));
  if (taken < 0) {
    checkNotInHeader(state, preset);
    checkRoomFor(state.show, 'presets');
    return withShow(state, { presets: [...presets, preset] });
  }
  if (overwrite) return withShow(state, { presets: presets.with(taken, preset) });
  throw new Refusal(
    'CONFLICT',
    `${presetPath(preset)} already exists.`,
    'Choose another name, or set overwrite.',
  );
}

function checkNotInHeader({ library }: State, preset: Preset): void {
  if (!library.get(preset.shader)?.shader.presets.some(({ name }) => name === preset.name)) return;
  const detail = `${presetPath(preset)} comes with its shader, and cannot be replaced or deleted.`;
  throw new Refusal('CONFLICT', detail, 'Store your own values under another name with save_preset.');
}

/** Looks copy a preset's values, so none depends on it. */
export function deletePreset(state: State, path: string): State {
  const preset = findPreset(state, path);
  if (!state.show.presets.includes(preset)) checkNotInHeader(state, preset);
  return withShow(state, { presets: state.show.presets.filter((other) => other !== preset) });
}
