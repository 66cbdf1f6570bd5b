import { contentUnder, parameterInfo } from '../../engine/content/browse.ts';
import type { Library } from '../../engine/content/library.ts';
import { allPresets, findEntry, presetPath } from '../../engine/content/lookup.ts';
import { buildPreset, deletePreset, savePreset } from '../../engine/content/presets.ts';
import { type ContentItem, type Preset, shaderKindSchema } from '../../engine/content/schema.ts';
import { addShader, deleteShader, replaceShader, usesOf } from '../../engine/content/shaders.ts';
import { parseShader } from '../../engine/formats/isf/header.ts';
import { findCue } from '../../engine/cues/lookup.ts';
import { buildStage } from '../../engine/looks/build.ts';
import { paletteOf } from '../../engine/palettes/lookup.ts';
import { lookPlanOf, stagePlanOf } from '../../engine/plan/plan-of.ts';
import type { LookPlan } from '../../engine/plan/plan.ts';
import { showcase } from '../../engine/plan/showcase.ts';
import { invalidField } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import type { contentOperations } from '../contract/content.ts';
import { API_PREFIX } from '../contract/operation.ts';
import { audition } from './audition.ts';
import { type Handlers, withPrepare } from './handler.ts';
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
    credit: shader.credit,
    builtIn,
    parameters: parameterInfo(shader),
  };
}

const liveColors = ({ show, live }: State) => paletteOf(show, live.deck.look.palette).colors;

/** Whatever the path names, by itself, in the live palette. */
function showcaseOf(state: State, path: string): LookPlan {
  const folder = /^(?:\/presets)?\/(effect|transition)s\//.exec(path)?.[1];
  const kind = shaderKindSchema.parse(folder ?? 'source');
  const stage = stagePlanOf(buildStage(state, { path }, kind), state.library, kind)!;
  return showcase(stage, liveColors(state));
}

function subjectOf(state: State, { path, cue }: { path?: string; cue?: number }): LookPlan {
  if (path !== undefined && cue === undefined) return showcaseOf(state, path);
  if (cue !== undefined && path === undefined)
    return lookPlanOf(findCue(state.show, cue, 'cue').contents, state.show, state.library);
  throw invalidField('path', 'give a path or a cue', 'browse_content and list_cues name them.');
}

const withThumbnail = (item: ContentItem) => ({
  ...item,
  thumbnail: `${API_PREFIX}/thumbnail.png?path=${encodeURIComponent(item.path)}`,
});

export const contentHandlers: Handlers<typeof contentOperations> = {
  browse_content({ library, show }, input) {
    const items = contentUnder(library, show.presets, input.path).filter(
      ({ kind }) => kind === (input.kind ?? kind),
    );
    return pageOf(items, input, textOf, (item) =>
      input.compact ? { path: item.path, kind: item.kind } : withThumbnail(item),
    );
  },

  get_thumbnail: async (state, input, { thumbnails }) => ({
    png: await thumbnails.of(subjectOf(state, input)),
  }),

  list_refused_shaders: (_state, input, { library }) =>
    pageOf(
      library.refused(),
      input,
      ({ file, reason }) => `${file} ${reason}`,
      (item) => item,
    ),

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
    vertex: includeSource ? findEntry(state.library, path).shader.vertex : undefined,
  }),

  create_shader: withPrepare(
    (state, { source, vertex }, services) => audition(state, parseShader(source, vertex), services),
    (before, { name }, _context, { shader, warnings }) => {
      const { state, path } = addShader(before, name, shader);
      return { state, result: { path, kind: shader.kind, warnings } };
    },
  ),

  update_shader: withPrepare(
    async (state, { path, source, vertex, thumbnail }, services) => {
      // In a batch, the shader may be one that an earlier step adds.
      const entry = state.library.get(path);
      const shader = parseShader(source, vertex === null ? undefined : (vertex ?? entry?.shader.vertex));
      const passed = await audition(state, shader, services, entry?.file);
      if (!thumbnail) return { ...passed, thumbnail: undefined };
      const look = showcase({ shader: passed.shader, values: {} }, liveColors(state));
      return { ...passed, thumbnail: Buffer.from(await services.thumbnails.of(look)).toString('base64') };
    },
    (before, { path, force }, _context, { shader, ...found }) => {
      const { state, reset } = replaceShader(before, path, shader, force);
      return { state, result: { path, kind: shader.kind, valuesResetIn: reset, ...found } };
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
