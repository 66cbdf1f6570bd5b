import type { Shader } from '../formats/isf/shader.ts';
import type { BlendMode } from '../looks/blend-schema.ts';
import type { LookPlan, StagePlan } from '../plan/plan.ts';
import type { Variant } from './lanes.ts';
import type { LedKind } from './led-kind.ts';

/** What decides a look's programs. Everything else about a look is a uniform. */
export interface Structure {
  key: string;
  /** The stages of the base layer and then of each layer over it: a source, if there is one, and its effects. */
  shaders: Shader[];
  /** Where in `shaders` each layer over the base begins, with its source. */
  layers: { firstStage: number; blend: BlendMode }[];
  radial: boolean;
  variant: Variant;
  leds: LedKind;
}

type Tuned = Exclude<Variant, 'quick'>;

// These are asked for in every frame.
const ofPlan = new WeakMap<LookPlan | StagePlan, Structure>();
const variants = new WeakMap<Structure, Record<Tuned, Partial<Record<LedKind, Structure>>>>();

export function structureOf(look: LookPlan): Structure {
  if (!ofPlan.has(look)) {
    const stages = [look.source ?? [], look.effects].flat();
    const layers = look.layers.map(({ source, effects, blend }) => ({
      firstStage: stages.push(source, ...effects) - effects.length - 1,
      blend,
    }));
    const shaders = stages.map((stage) => stage.shader);
    const moves = look.modulation?.wires.some(({ to }) => to === 'composition/radialSymmetry') ?? false;
    ofPlan.set(
      look,
      structureFrom({ shaders, layers, radial: moves || look.composition.radialSymmetry > 1 }),
    );
  }
  return ofPlan.get(look)!;
}

export function structureOfTransition(transition: StagePlan): Structure {
  if (!ofPlan.has(transition)) ofPlan.set(transition, structureFrom({ shaders: [transition.shader] }));
  return ofPlan.get(transition)!;
}

export function structureFrom(parts: Partial<Structure> & Pick<Structure, 'shaders'>): Structure {
  const { shaders, layers = [], radial = false, variant = 'quick', leds = 'any' } = parts;
  const key = JSON.stringify([shaders.map((shader) => shader.id), layers, radial, variant, leds]);
  return { key, shaders, layers, radial, variant, leds };
}

export function variantOf(quick: Structure, variant: Tuned, leds: LedKind): Structure {
  if (!variants.has(quick)) variants.set(quick, { wide: {}, plain: {} });
  return (variants.get(quick)![variant][leds] ??= structureFrom({ ...quick, variant, leds }));
}
