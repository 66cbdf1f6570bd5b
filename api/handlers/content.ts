import { contentUnder, parameterInfo } from '../../engine/content/browse.ts';
import { type Library, shaderPath } from '../../engine/content/library.ts';
import { allPresets, findEntry, presetPath } from '../../engine/content/lookup.ts';
import { buildPreset, deletePreset, savePreset } from '../../engine/content/presets.ts';
import type { ContentItem, Preset } from '../../engine/content/schema.ts';
import { addShader, deleteShader, replaceShader, usesOf } from '../../engine/content/shaders.ts';
import { parseShader } from '../../engine/formats/isf/header.ts';
import type { State } from '../../engine/state.ts';
import type { contentOperations } from '../contract/content.ts';
import { type Handlers, type Services, withPrepare } from './handler.ts';
import { pageOf } from './paging.ts';

const textOf = ({ path, description, categories }: ContentItem) =>
  [path, description, ...categories].join(' ');
const presetView = (preset: Preset) => ({ path: presetPath(preset), parameters: preset.parameters });

function shaderInfo(library: Library, path: string) {
  const { shader, builtIn } = findEntry(library, path);
  return {
    path,
    kind: shader.kind,
    description: shader.description,
    builtIn,
    parameters: parameterInfo(shader),
  };
}

async function audition(state: State, { source }: { source: string }, { renderer }: Services) {
  const shader = parseShader(source);
  await renderer.audition(shader, state.rig.canvas);
  return shader;
}

export const contentHandlers: Handlers<typeof contentOperations> = {
  browse_content({ library, show }, input) {
    const items = contentUnder(library, show.presets, input.path).filter(
      ({ kind }) => kind === (input.kind ?? kind),
    );
    return pageOf(items, input, textOf, (item) =>
      input.compact ? { path: item.path, kind: item.kind } : item,
    );
  },

  list_effect_types: ({ library, show }, input) =>
    pageOf(contentUnder(library, show.presets, '/effects'), input, textOf, ({ path }) =>
      shaderInfo(library, path),
    ),

  get_shader: (state, { path, includeSource }) => ({
    ...shaderInfo(state.library, path),
    presets: [...allPresets(state.library, state.show.presets).values()]
      .filter(({ shader }) => shader === path)
      .map(presetView),
    usedByCues: usesOf(state, path).cues,
    source: includeSource ? findEntry(state.library, path).shader.source : undefined,
  }),

  create_shader: withPrepare(
    (state, input, services) => audition(state, input, services),
    (state, { name }, _context, shader) => ({
      state: addShader(state, name, shader),
      result: { path: shaderPath(shader.kind, name), kind: shader.kind },
    }),
  ),

  update_shader: withPrepare(
    (state, input, services) => audition(state, input, services),
    (before, { path, force }, _context, shader) => {
      const { state, reset } = replaceShader(before, path, shader, force);
      return { state, result: { path, kind: shader.kind, valuesResetIn: reset } };
    },
  ),

  delete_shader(before, { path, force }) {
    const { state, uses } = deleteShader(before, path, force);
    return { state, result: { path, removedFrom: uses } };
  },

  save_preset(state, { path, name, parameters, overwrite }) {
    const preset = buildPreset(state, path, name, parameters);
    return { state: savePreset(state, preset, overwrite), result: presetView(preset) };
  },

  delete_preset: (state, { path }) => ({ state: deletePreset(state, path), result: { path } }),
};
