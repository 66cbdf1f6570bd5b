import type { Shader } from '../formats/isf/shader.ts';
import type { Origin } from '../media/feed.ts';
import { memoize } from '../memoize.ts';
import { SHADER_ENDING } from './schema.ts';

/** Names in the library folder, with forward slashes. */
export interface ShaderFile {
  file: string;
  vertexFile?: string;
}

/** What lists need of a shader. */
export interface ShaderSummary extends Pick<Shader, 'kind' | 'description' | 'categories' | 'presets'> {
  id?: string;
  parameters: { name: string }[];
}

/** Just the user's own shaders have a `file`. */
export interface LibraryEntry extends Partial<ShaderFile> {
  /** Reading it may parse the shader, so whatever goes through the whole library uses `summaryOf`. */
  readonly shader: Shader;
  summary?: ShaderSummary;
  builtIn: boolean;
  /** For a clip, image, input or text. Its shader is the engine's own, and no file of the user's. */
  origin?: Origin;
}

/** Content by path, such as /sources/plasma or /media/intro.mp4. */
export type Library = ReadonlyMap<string, LibraryEntry>;

export function shaderPath(kind: Shader['kind'], name: string): string {
  return `/${kind}s/${name}`;
}

export function nameInPath(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The shader at `path`, if it is still there and still of that kind. */
export function shaderAt(library: Library, path: string, kind: Shader['kind']): Shader | undefined {
  const shader = library.get(path)?.shader;
  return shader?.kind === kind ? shader : undefined;
}

/** The path without its kind, such as pack/plasma. */
export function nameUnderKind(path: string): string {
  return path.slice(path.indexOf('/', 1) + 1);
}

export function summaryOf(entry: LibraryEntry): ShaderSummary {
  return entry.summary ?? entry.shader;
}

/** An entry whose shader is made when it is first used. */
export function lazyEntry(known: Omit<LibraryEntry, 'shader'>, load: () => Shader): LibraryEntry {
  let shader: Shader | undefined;
  return {
    ...known,
    get shader() {
      return (shader ??= load());
    },
  };
}

export const entriesByFile = memoize((library: Library) => {
  const byFile = new Map<string, { path: string; entry: LibraryEntry }>();
  for (const [path, entry] of library) if (entry.file !== undefined) byFile.set(entry.file, { path, entry });
  return byFile;
});

export const withoutEnding = (file: string) => file.replace(SHADER_ENDING, '');

/** A file's path follows its folders and name. Where that is taken it keeps its ending, and then gets a number. */
export function freePath(library: Library, kind: Shader['kind'], file: string): string {
  for (let attempt = 0; ; attempt++) {
    const name = [withoutEnding(file), file][attempt] ?? `${file}-${attempt}`;
    const path = shaderPath(kind, name.normalize());
    if (!library.has(path)) return path;
  }
}
