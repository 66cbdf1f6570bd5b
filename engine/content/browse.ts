import type { Shader } from '../formats/isf/shader.ts';
import { INPUT_FOLDER, MEDIA_FOLDER } from '../media/schema.ts';
import { memoize } from '../memoize.ts';
import { notFound } from '../refusal.ts';
import { type Library, type LibraryEntry, nameInPath, summaryOf } from './library.ts';
import { allPresets, PRESET_FOLDER, presetPath } from './lookup.ts';
import { defaultValue } from './parameters.ts';
import type { ContentItem, ParameterInfo, Preset } from './schema.ts';

const FOLDERS = ['/sources', '/effects', '/transitions', PRESET_FOLDER, MEDIA_FOLDER, INPUT_FOLDER];

/** Ignores letter case and puts 9 before 10. `Intl.Collator` is too slow for a large library. */
const sortKey = (path: string) =>
  path
    .toLowerCase()
    .normalize('NFD')
    .replace(/\d+/g, (digits) => digits.padStart(10, '0'));

/** Made once for each entry or preset, so that a change to the library costs little more than the sorting. */
const listed = (item: ContentItem) => ({
  item,
  key: FOLDERS.findIndex((folder) => isWithin(item.path, folder)) + sortKey(item.path),
});

const listedEntry = memoize((entry: LibraryEntry, path: string) => {
  const { builtIn, origin } = entry;
  const shader = summaryOf(entry);
  const { description, categories } = shader;
  const kind = origin?.kind === 'file' ? 'media' : origin?.kind === 'input' ? 'input' : shader.kind;
  const parameterNames = shader.parameters.map(({ name }) => name);
  return listed({ path, kind, name: nameInPath(path), description, categories, builtIn, parameterNames });
});

const listedPreset = memoize((preset: Preset, builtIn: boolean) =>
  listed({
    path: presetPath(preset),
    kind: 'preset',
    name: preset.name,
    description: `Values for ${preset.shader}.`,
    categories: [],
    builtIn,
    parameterNames: Object.keys(preset.parameters),
  }),
);

const allItems = memoize((library: Library, presets: Preset[]): ContentItem[] => {
  const stored = new Set(presets);
  const all = Array.from(library, ([path, entry]) => listedEntry(entry, path));
  for (const preset of allPresets(library, presets).values())
    all.push(listedPreset(preset, !stored.has(preset) && library.get(preset.shader)!.builtIn));
  return all.sort((a, b) => (a.key < b.key ? -1 : 1)).map(({ item }) => item);
});

function isWithin(path: string, folder: string): boolean {
  return path.startsWith(folder) && (path[folder.length] ?? '/') === '/';
}

/** Everything at or below `path`: sources first, then effects, transitions, presets, media and inputs, each by name. */
export function contentUnder(library: Library, presets: Preset[], path: string): ContentItem[] {
  const folder = ['', ...path.split('/').filter(Boolean)].join('/');
  const items = allItems(library, presets).filter((item) => isWithin(item.path, folder));
  const presetsOf = folder.slice(PRESET_FOLDER.length);
  const known = (candidate: string) =>
    candidate === '' || FOLDERS.includes(candidate) || library.has(candidate);
  if (items.length > 0 || known(isWithin(folder, PRESET_FOLDER) ? presetsOf : folder)) return items;
  throw notFound('path', `There is no content at ${path}.`, `The folders are ${FOLDERS.join(', ')}.`);
}

/** The parameters with their values as callers write them. */
export function parameterInfo(shader: Shader): ParameterInfo[] {
  return shader.parameters.map((parameter) => {
    const { text: _text, format: _format, ...described } = parameter;
    const limit = (components?: number[]) => (parameter.type === 'point2D' ? components : components?.[0]);
    return {
      ...described,
      default: defaultValue(parameter),
      min: limit(parameter.min),
      max: limit(parameter.max),
    };
  });
}
