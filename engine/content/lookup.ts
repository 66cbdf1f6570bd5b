import type { Shader } from '../formats/isf/shader.ts';
import { memoize } from '../memoize.ts';
import { invalidField, notFound } from '../refusal.ts';
import type { State } from '../state.ts';
import { type Library, type LibraryEntry, summaryOf } from './library.ts';
import type { Preset } from './schema.ts';

export function findEntry(library: Library, path: string, field = 'path'): LibraryEntry {
  const entry = library.get(path);
  if (entry) return entry;
  throw notFound(
    field,
    `There is no content at ${path}.`,
    'browse_content gives the paths, such as /sources/plasma.',
  );
}

export function findShader(library: Library, path: string, kind: Shader['kind'], field = 'path'): Shader {
  const { shader } = findEntry(library, path, field);
  if (shader.kind === kind) return shader;
  const hint = 'activate_content takes a source, add_effect an effect, and a cue a transition.';
  throw invalidField(field, `${path} is not one of the ${kind}s`, hint);
}

export const PRESET_FOLDER = '/presets';

export function presetPath({ shader, name }: Preset): string {
  return `${PRESET_FOLDER}${shader}/${name}`;
}

const presetsInHeader = memoize((entry: LibraryEntry, shader: string): Preset[] =>
  summaryOf(entry).presets.map((preset) => ({ ...preset, shader })),
);

/** By path: those of the shaders' headers, and the show's own, which win should a file gain one of their names. */
export const allPresets = memoize((library: Library, stored: Preset[]): ReadonlyMap<string, Preset> => {
  const presets = new Map<string, Preset>();
  const add = (preset: Preset) => presets.set(presetPath(preset), preset);
  library.forEach((entry, path) => presetsInHeader(entry, path).forEach(add));
  stored.forEach(add);
  return presets;
});

export function findPreset({ library, show }: State, path: string, field = 'path'): Preset {
  const preset = allPresets(library, show.presets).get(path);
  if (preset) return preset;
  throw notFound(
    field,
    `There is no preset at ${path}.`,
    `browse_content with the path ${PRESET_FOLDER} lists them.`,
  );
}
