import { type Library, shaderAt } from '../content/library.ts';
import { misfits } from '../content/parameters.ts';
import type { Cue } from '../cues/schema.ts';
import type { Shader } from '../formats/isf/shader.ts';
import { memoize } from '../memoize.ts';
import type { Look, Stage } from './schema.ts';
import { effectsOf, sourcesOf } from './stages.ts';

/** What of a look cannot be shown as stored, because shader files have gone or changed. */
export function lookWarnings(look: Look, library: Library): string[] {
  return [
    ...sourcesOf(look).flatMap((source) => stageWarnings(source, 'source', library)),
    ...effectsOf(look).flatMap((effect) => stageWarnings(effect, 'effect', library)),
  ];
}

export const cueWarnings = memoize(({ contents, transition }: Cue, library: Library): readonly string[] => [
  ...lookWarnings(contents, library),
  ...(transition ? stageWarnings(transition, 'transition', library) : []),
]);

function stageWarnings(stage: Stage, kind: Shader['kind'], library: Library): string[] {
  const shader = shaderAt(library, stage.path, kind);
  if (!shader)
    return [`The ${kind} ${stage.path} is missing from the library, so the look plays without it.`];
  return misfits(shader, stage.parameters).map(
    ({ name, message }) => `${stage.path} ignores the stored "${name}", which ${message}.`,
  );
}
