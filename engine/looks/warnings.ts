import { type Library, shaderAt } from '../content/library.ts';
import { misfits } from '../content/parameters.ts';
import type { Look, Stage } from './schema.ts';

/** What of a look cannot be shown as stored, because shader files have gone or changed. */
export function lookWarnings(look: Look, library: Library): string[] {
  const about = (stage: Stage, kind: 'source' | 'effect'): string[] => {
    const shader = shaderAt(library, stage.path, kind);
    if (!shader)
      return [`The ${kind} ${stage.path} is missing from the library, so the look plays without it.`];
    return misfits(shader, stage.parameters).map(
      ({ name, message }) => `${stage.path} ignores the stored "${name}", which ${message}.`,
    );
  };
  return [
    ...(look.source ? about(look.source, 'source') : []),
    ...look.effects.flatMap((effect) => about(effect, 'effect')),
  ];
}
