import type { Shader, ShaderParameter } from '../formats/isf/shader.ts';
import { parameterOffset, STAGE_VALUE } from '../graph/stage-values.ts';
import type { Composition } from '../looks/schema.ts';
import { addressOf } from './address.ts';
import { LEVEL_RANGE, type Range, SWITCH_RANGE } from './range.ts';

/** One number of a stage or of the composition: its address, its range and its place in the uniforms. */
export interface Slot extends Range {
  address: string;
  /** The end of the address, after the part that names its owner. */
  name: string;
  offset: number;
  /** Of a shader's parameter. A mix and an opacity have none. */
  parameter?: ShaderParameter;
}

export type StageOwner = { kind: 'source' } | { kind: 'effect' | 'layer'; id: string };

const MIX_NAME = { source: undefined, effect: 'mix', layer: 'opacity' };
const COMPONENTS: Partial<Record<ShaderParameter['type'], string[]>> = {
  point2D: ['x', 'y'],
  color: ['red', 'green', 'blue', 'alpha'],
};

export function stageSlots(owner: StageOwner, shader: Shader): Slot[] {
  const prefix = owner.kind === 'source' ? owner.kind : addressOf(owner.kind, owner.id);
  const mixName = MIX_NAME[owner.kind];
  const named = (name: string) => ({ name, address: `${prefix}/${name}` });
  const ofShader = shader.parameters.flatMap((parameter, index) => {
    const name = parameter.name === mixName ? `parameters/${mixName}` : parameter.name;
    const names = COMPONENTS[parameter.type]?.map((component) => `${name}/${component}`) ?? [name];
    return names.flatMap((each, component) => {
      const range = rangeOf(parameter, component);
      return range ? { ...named(each), ...range, offset: parameterOffset(index) + component, parameter } : [];
    });
  });
  return mixName ? [{ ...named(mixName), ...LEVEL_RANGE, offset: STAGE_VALUE.mix }, ...ofShader] : ofShader;
}

function rangeOf(parameter: ShaderParameter, component: number): Range | undefined {
  const { type, min, max } = parameter;
  const options = parameter.options?.map(({ value }) => value);
  if (options) return { min: Math.min(...options), max: Math.max(...options), whole: true, options };
  if (type === 'bool' || type === 'event') return SWITCH_RANGE;
  if (type === 'color') return LEVEL_RANGE;
  if (type === 'long') return { min: Math.ceil(min![0]!), max: Math.floor(max![0]!), whole: true };
  if (min && max) return { min: min[component]!, max: max[component]!, whole: false };
  if (type !== 'point2D') return undefined;
  // A point need not state a range. Its default is then taken for the middle.
  const twice = parameter.default[component]! * 2;
  return { min: Math.min(0, twice), max: Math.max(1, twice), whole: false };
}

const COMPOSITION_RANGES: Record<keyof Composition, Range> = {
  hue: { min: -360, max: 360, whole: false },
  saturation: { min: 0, max: 2, whole: false },
  mirrorX: SWITCH_RANGE,
  mirrorY: SWITCH_RANGE,
  radialSymmetry: { min: 1, max: 32, whole: true },
};

export const COMPOSITION_SLOTS = Object.entries(COMPOSITION_RANGES).map(([name, range], offset) => ({
  ...range,
  name: name as keyof Composition,
  address: `composition/${name}`,
  offset,
}));

export const MASTER_SLOTS = [
  { ...LEVEL_RANGE, name: 'dimmer', address: 'master/dimmer' },
  { min: 0, max: 10, whole: false, name: 'speed', address: 'master/speed' },
  { ...SWITCH_RANGE, name: 'blackout', address: 'master/blackout' },
] as const;
