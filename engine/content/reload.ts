import type { Cue } from '../cues/schema.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { stagesOf } from '../looks/stages.ts';
import { memoize } from '../memoize.ts';
import type { State } from '../state.ts';
import {
  entriesByFile,
  freePath,
  type Library,
  type LibraryEntry,
  type ShaderFile,
  summaryOf,
} from './library.ts';

/** What a file holds now, where the library had `before` for it. */
export interface Finding extends ShaderFile {
  before?: LibraryEntry;
  shader?: Shader;
}

/** A finding without a shader removes its file's. A file keeps its path for as long as it keeps its kind. */
export function withFindings(library: Library, findings: Finding[]): Library {
  const isNews = ({ before, shader, vertexFile }: Finding) =>
    (before && summaryOf(before).id) !== shader?.id || before?.vertexFile !== vertexFile;
  const news = findings.filter(isNews);
  if (news.length === 0) return library;
  const next = new Map(library);
  const loaded = entriesByFile(library);
  for (const { file, vertexFile, before, shader } of news) {
    const path = loaded.get(file)?.path;
    if (path !== undefined) next.delete(path);
    if (!shader) continue;
    const staysPut = before && summaryOf(before).kind === shader.kind;
    next.set(staysPut ? path! : freePath(next, shader.kind, file), {
      shader,
      builtIn: false,
      file,
      vertexFile,
    });
  }
  return next;
}

export const pathsInCues = memoize((cues: Cue[]): ReadonlySet<string> => {
  const paths = new Set<string>();
  for (const { contents, transition } of cues) {
    for (const { path } of stagesOf(contents)) paths.add(path);
    if (transition) paths.add(transition.path);
  }
  return paths;
});

/** By the live look or one of the open show's cues. */
export function isInUse({ show, live }: State, path: string): boolean {
  return stagesOf(live.deck.look).some((stage) => stage.path === path) || pathsInCues(show.cues).has(path);
}

/** Makes in `now` the change that turns `from` into `to`, leaving whatever the folder has brought since. */
export function revertLibrary(now: Library, from: Library, to: Library): Library {
  if (from === to) return now;
  if (now === from) return to;
  const library = new Map(now);
  for (const path of new Set([...from.keys(), ...to.keys()])) {
    if (now.get(path) !== from.get(path)) continue;
    if (to.has(path)) library.set(path, to.get(path)!);
    else library.delete(path);
  }
  return library;
}
