import type { Shader } from '../formats/isf/shader.ts';
import type { LookPlan } from '../plan/plan.ts';

/** What decides a look's programs. Everything else about a look is a uniform. */
export interface Structure {
  key: string;
  /** The source, if there is one, then the effects. */
  shaders: Shader[];
  radial: boolean;
}

const known = new WeakMap<LookPlan, Structure>();

export function structureOf(look: LookPlan): Structure {
  let structure = known.get(look);
  if (!structure) {
    const shaders = [look.source ?? [], look.effects].flat().map((stage) => stage.shader);
    structure = structureFrom(shaders, look.composition.radialSymmetry > 1);
    known.set(look, structure);
  }
  return structure;
}

export function structureFrom(shaders: Shader[], radial = false): Structure {
  return {
    key: `${shaders.map((shader) => shader.id).join('>')}${radial ? '>radial' : ''}`,
    shaders,
    radial,
  };
}
