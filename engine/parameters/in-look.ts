import type { Library } from '../content/library.ts';
import { shaderValues } from '../content/parameters.ts';
import type { Effect, Layer, Look, Stage } from '../looks/schema.ts';
import { effectsOf } from '../looks/stages.ts';
import { named } from '../show/lists.ts';
import { byName, partsOf } from './address.ts';
import { COMPOSITION_SLOTS, type Slot, type StageOwner, stageSlots } from './slots.ts';

/** A number of a look, as it is set. */
export interface LookParameter {
  slot: Slot;
  value: number;
  /** The composition's have none. */
  stage?: { owner: StageOwner; components: readonly number[] };
}

interface Owned {
  owner: StageOwner;
  stage: Stage | Effect | Layer;
}

export const LOOK_ROOTS = ['source', 'effect', 'layer', 'composition'];

export function parametersOfLook(look: Look, library: Library): LookParameter[] {
  const stages = ownedStages(look).flatMap((owned) => parametersOfStage(owned, library));
  return [...stages, ...parametersOfComposition(look)];
}

/** The parameter at an address under one of `LOOK_ROOTS`, or why the look has none. */
export function lookParameterAt(look: Look, library: Library, address: string): LookParameter | string {
  const [first = '', ...rest] = partsOf(address);
  const root = first.toLowerCase();
  if (root === 'composition') return pick(parametersOfComposition(look), rest, 'the composition');
  const candidates = ownedStages(look).filter(({ owner }) => owner.kind === root);
  const key = root === 'source' ? '1' : (rest.shift() ?? '');
  const owned =
    candidates.find(({ owner }) => idOf(owner) === key) ??
    byName(candidates, key, ({ stage }) => stage.path.split('/').at(-1)!) ??
    candidates[Number(key) - 1];
  if (owned) return pick(parametersOfStage(owned, library), rest, owned.stage.path);
  if (candidates.length === 0) return `the look has no ${root}`;
  const known = candidates.map(({ owner, stage }) => `${idOf(owner)} (${stage.path})`);
  return `the look has no ${root} "${key}", only the ${named(root, known)}`;
}

const idOf = (owner: StageOwner) => (owner.kind === 'source' ? undefined : owner.id);

function ownedStages(look: Look): Owned[] {
  return [
    ...(look.source ? [{ owner: { kind: 'source' } as const, stage: look.source }] : []),
    ...look.layers.map((stage): Owned => ({ owner: { kind: 'layer', id: stage.id }, stage })),
    ...effectsOf(look).map((stage): Owned => ({ owner: { kind: 'effect', id: stage.id }, stage })),
  ];
}

function pick(parameters: LookParameter[], parts: string[], owner: string): LookParameter | string {
  const name = parts.join('/');
  const names = parameters.map(({ slot }) => slot.name).join(', ');
  return (
    byName(parameters, name, ({ slot }) => slot.name) ??
    `${owner} has no number called "${name}". It has ${names || 'none'}`
  );
}

function parametersOfComposition({ composition }: Look): LookParameter[] {
  return COMPOSITION_SLOTS.map((slot) => ({ slot, value: Number(composition[slot.name]) }));
}

function parametersOfStage({ owner, stage }: Owned, library: Library): LookParameter[] {
  const shader = library.get(stage.path)?.shader;
  if (!shader) return [];
  const values = new Map(Object.entries(shaderValues(shader, stage.parameters)));
  const mix = 'mix' in stage ? stage.mix : 'opacity' in stage ? stage.opacity : 1;
  return stageSlots(owner, shader).map((slot) => {
    const components = slot.parameter ? (values.get(slot.parameter.name) ?? slot.parameter.default) : [mix];
    return { slot, value: components[slot.offset % 4]!, stage: { owner, components } };
  });
}
