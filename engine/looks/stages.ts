import type { Library } from '../content/library.ts';
import { withDefaults } from '../content/parameters.ts';
import type { Look, Stage } from './schema.ts';

export function stagesOf({ source, effects }: Look): Stage[] {
  return source ? [source, ...effects] : effects;
}

/** Replaces each stage by what `change` makes of it; null removes it. */
export function mapStages(look: Look, change: <S extends Stage>(stage: S) => S | null): Look {
  return {
    ...look,
    source: look.source && change(look.source),
    effects: look.effects.flatMap((effect) => change(effect) ?? []),
  };
}

/** The stage with the defaults of its shader filled in, as callers see it. */
export function withAllValues<S extends Stage>(stage: S, library: Library): S {
  const shader = library.get(stage.path)?.shader;
  return shader ? { ...stage, parameters: withDefaults(shader, stage.parameters) } : stage;
}
