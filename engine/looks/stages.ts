import type { Library } from '../content/library.ts';
import { withDefaults } from '../content/parameters.ts';
import { dropLooseWires } from '../modulation/prune.ts';
import { checkDistinct } from '../show/lists.ts';
import type { Effect, Layer, Look, Stage } from './schema.ts';

export function sourcesOf({ source, layers }: Look): Stage[] {
  return source ? [source, ...layers] : layers;
}

export function effectsOf(look: Look): Effect[] {
  return look.effects.concat(...look.layers.map(({ effects }) => effects));
}

export function stagesOf(look: Look): Stage[] {
  return [...sourcesOf(look), ...effectsOf(look)];
}

/** Layers and effects are addressed by id alone, wherever in the look they stand. */
export function checkIds(look: Look, field: string): void {
  checkDistinct(look.effects, ({ id }) => id, `${field}.effects`, 'id');
  checkDistinct([...look.layers, ...effectsOf(look)], ({ id }) => id, `${field}.layers`, 'id');
}

/** Replaces each stage by what `change` makes of it; null removes it, and a layer's effects with its source. */
export function mapStages(look: Look, change: <S extends Stage>(stage: S) => S | null): Look {
  const changeAll = <S extends Stage>(stages: S[]) => stages.flatMap((stage) => change(stage) ?? []);
  return dropLooseWires({
    ...look,
    source: look.source && change(look.source),
    effects: changeAll(look.effects),
    layers: changeAll(look.layers).map((layer) => ({ ...layer, effects: changeAll(layer.effects) })),
  });
}

/** The stage with the defaults of its shader filled in, as callers see it. */
export function withAllValues<S extends Stage>(stage: S, library: Library): S {
  const shader = library.get(stage.path)?.shader;
  return shader ? { ...stage, parameters: withDefaults(shader, stage.parameters) } : stage;
}

export function layerWithAllValues(layer: Layer, library: Library): Layer {
  return {
    ...withAllValues(layer, library),
    effects: layer.effects.map((effect) => withAllValues(effect, library)),
  };
}
