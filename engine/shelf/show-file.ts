import { nameInPath, shaderPath, type Library } from '../content/library.ts';
import { parseShader } from '../formats/isf/header.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { Refusal } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import type { ShowFile } from './schema.ts';
import { sameName } from './shelf.ts';

/** The user's own shaders that the show's cues and presets name. */
export function shadersOf(show: Show, library: Library): ShowFile['shaders'] {
  const stages = show.cues.flatMap(({ contents }) => [contents.source ?? [], contents.effects].flat());
  const paths = new Set([...stages.map(({ path }) => path), ...show.presets.map(({ shader }) => shader)]);
  return [...paths].flatMap((path) => {
    const entry = library.get(path);
    return entry && !entry.builtIn ? { name: nameInPath(path), source: entry.shader.source } : [];
  });
}

export function parseShaders(shaders: ShowFile['shaders']): Map<string, Shader> {
  return new Map(
    shaders.map(({ name, source }) => {
      const shader = parseShader(source);
      return [shaderPath(shader.kind, name), shader];
    }),
  );
}

/**
 * Adds a show's shaders to the library. One whose name is taken by a different shader gets a number, and the
 * show follows it, so that neither this show nor those already here change their looks.
 */
export function adoptShaders(show: Show, library: Library, shaders: Map<string, Shader>) {
  const adopted = new Map(library);
  const moved = new Map<string, string>();
  for (const [path, shader] of shaders) {
    const home = homeOf(path, shader, adopted);
    if (!adopted.has(home)) adopted.set(home, { shader, builtIn: false });
    if (home !== path) moved.set(path, home);
  }
  return {
    show: moved.size > 0 ? withPaths(show, (path) => moved.get(path) ?? path) : show,
    library: adopted.size > library.size ? adopted : library,
    added: [...adopted.keys()].slice(library.size),
  };
}

const MOST_NAMESAKES = 99;

function homeOf(path: string, shader: Shader, library: Library): string {
  const stem = [...nameInPath(path)].slice(0, 23).join('').trimEnd();
  for (let number = 1; number <= MOST_NAMESAKES; number++) {
    const candidate = number === 1 ? path : shaderPath(shader.kind, `${stem}-${number}`);
    const taken = [...library.keys()].find((other) => sameName(other, candidate));
    if (taken === undefined) return candidate;
    if (library.get(taken)!.shader.id === shader.id) return taken;
  }
  throw new Refusal(
    'CONFLICT',
    `Too many shaders are named like ${path}.`,
    'Delete some with delete_shader.',
  );
}

function withPaths(show: Show, pathOf: (path: string) => string): Show {
  const follow = <Stage extends { path: string }>(stage: Stage) => ({ ...stage, path: pathOf(stage.path) });
  return {
    ...show,
    cues: show.cues.map(({ contents, ...cue }) => ({
      ...cue,
      contents: {
        ...contents,
        source: contents.source && follow(contents.source),
        effects: contents.effects.map(follow),
      },
    })),
    presets: show.presets.map((preset) => ({ ...preset, shader: pathOf(preset.shader) })),
  };
}
