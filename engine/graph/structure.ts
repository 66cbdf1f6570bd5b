import type { Shader } from '../formats/isf/shader.ts';
import type { LookPlan } from '../plan/plan.ts';
import type { Variant } from './lanes.ts';

/** What decides a look's programs. Everything else about a look is a uniform. */
export interface Structure {
  key: string;
  /** The source, if there is one, then the effects. */
  shaders: Shader[];
  radial: boolean;
  variant: Variant;
}

// Both are asked for in every frame.
const ofLook = new WeakMap<LookPlan, Structure>();
const variants = new WeakMap<Structure, Record<Variant, Structure>>();

export function structureOf(look: LookPlan): Structure {
  let structure = ofLook.get(look);
  if (!structure) {
    const shaders = [look.source ?? [], look.effects].flat().map((stage) => stage.shader);
    structure = structureFrom(shaders, look.composition.radialSymmetry > 1);
    ofLook.set(look, structure);
  }
  return structure;
}

export function structureFrom(shaders: Shader[], radial = false, variant: Variant = 'quick'): Structure {
  return { key: [...shaders.map((shader) => shader.id), radial, variant].join(), shaders, radial, variant };
}

export function variantOf(structure: Structure, variant: Variant): Structure {
  let known = variants.get(structure);
  if (!known) {
    const { shaders, radial } = structure;
    known = {
      quick: structure,
      wide: structureFrom(shaders, radial, 'wide'),
      plain: structureFrom(shaders, radial, 'plain'),
    };
    variants.set(structure, known);
  }
  return known[variant];
}
