import type { Shader } from '../formats/isf/shader.ts';

export interface LibraryEntry {
  shader: Shader;
  builtIn: boolean;
}

/** Shaders by path, such as /sources/plasma. */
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
