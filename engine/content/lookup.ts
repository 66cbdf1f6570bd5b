import type { Shader } from '../formats/isf/shader.ts';
import { invalidField, notFound } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import type { Library, LibraryEntry } from './library.ts';
import type { Preset } from './schema.ts';

export function findEntry(library: Library, path: string, field = 'path'): LibraryEntry {
  const entry = library.get(path);
  if (entry) return entry;
  throw notFound(
    field,
    `There is no shader at ${path}.`,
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

export function findPreset(show: Show, path: string, field = 'path'): Preset {
  const preset = show.presets.find((candidate) => presetPath(candidate) === path);
  if (preset) return preset;
  throw notFound(
    field,
    `There is no preset at ${path}.`,
    `browse_content with the path ${PRESET_FOLDER} lists them.`,
  );
}
