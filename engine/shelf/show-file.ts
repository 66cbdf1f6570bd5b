import { nameInPath, nameUnderKind, shaderPath, type Library } from '../content/library.ts';
import { pathsInCues } from '../content/reload.ts';
import { shaderNameSchema } from '../content/schema.ts';
import { ShaderAdder } from '../content/shaders.ts';
import { parseShader } from '../formats/isf/header.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { mapStages } from '../looks/stages.ts';
import { eachInSlices } from '../pacer.ts';
import type { Show } from '../show/schema.ts';
import type { ShowFile } from './schema.ts';

/** Leaves room for a number within the longest name of a shader, even in characters of two code units. */
const STEM_CHARACTERS = 22;

/** The user's own shaders that the show's cues and presets name. */
export async function shadersOf(show: Show, library: Library): Promise<ShowFile['shaders']> {
  const paths = new Set([...pathsInCues(show.cues), ...show.presets.map(({ shader }) => shader)]);
  const shaders: ShowFile['shaders'] = [];
  await eachInSlices(paths, (path) => {
    const entry = library.get(path);
    if (entry?.file === undefined) return;
    shaders.push({ name: nameUnderKind(path), source: entry.shader.source, vertex: entry.shader.vertex });
  });
  return shaders;
}

export async function parseShaders(shaders: ShowFile['shaders']): Promise<Map<string, Shader>> {
  const parsed = new Map<string, Shader>();
  await eachInSlices(shaders, ({ name, source, vertex }) => {
    const shader = parseShader(source, vertex);
    parsed.set(shaderPath(shader.kind, name), shader);
  });
  return parsed;
}

/**
 * Adds a show's shaders to the library. One whose name is taken by a different shader gets a number, and the
 * show follows it, so that neither this show nor those already here change their looks.
 */
export function adoptShaders(before: Library, show: Show, shaders: Map<string, Shader>) {
  const adder = new ShaderAdder(before);
  const homes = new Map<string, string>();
  for (const [path, shader] of shaders) {
    const isHere = holds(adder.library, path, shader);
    homes.set(path, isHere ? path : adopt(adder, usableName(nameInPath(path)), shader));
  }
  const moved = [...homes].some(([path, home]) => path !== home);
  const added = [...new Set(homes.values())].filter((path) => !before.has(path));
  return {
    show: moved ? withPaths(show, (path) => homes.get(path) ?? path) : show,
    library: added.length > 0 ? adder.library : before,
    added,
  };
}

/** By its text, since imported pictures do not travel with a show. */
export function holds(library: Library, path: string, { source, vertex }: Shader): boolean {
  const other = library.get(path)?.shader;
  return other?.source === source && other.vertex === vertex;
}

/** A file that was dropped into a library may have a name that `create_shader` would refuse. */
function usableName(name: string): string {
  const plain = [...name.replace(/[^\p{L}\p{N}]+/gu, '-')].slice(0, STEM_CHARACTERS).join('');
  return shaderNameSchema.safeParse(name).data ?? shaderNameSchema.safeParse(plain).data ?? 'shader';
}

function adopt(adder: ShaderAdder, name: string, shader: Shader): string {
  for (let number = 1; ; number++) {
    const candidate = number === 1 ? name : `${[...name].slice(0, STEM_CHARACTERS).join('')}-${number}`;
    const paths = [candidate, `${candidate}.fs`].map((each) => shaderPath(shader.kind, each));
    const path = paths.find((each) => holds(adder.library, each, shader));
    if (path) return path;
    if (adder.isFree(candidate)) return adder.add(candidate, shader);
  }
}

function withPaths(show: Show, pathOf: (path: string) => string): Show {
  return {
    ...show,
    cues: show.cues.map((cue) => ({
      ...cue,
      contents: mapStages(cue.contents, (stage) => ({ ...stage, path: pathOf(stage.path) })),
      transition: cue.transition && { ...cue.transition, path: pathOf(cue.transition.path) },
    })),
    presets: show.presets.map((preset) => ({ ...preset, shader: pathOf(preset.shader) })),
  };
}
