import type { Input } from './read-header.ts';
import type { ShaderParameter } from './shader.ts';

/** Nothing for an input that is a picture. */
export function toParameter(input: Input): ShaderParameter[] {
  const common = { name: input.NAME, label: input.LABEL ?? input.NAME, description: input.DESCRIPTION };
  const given = input.DEFAULT?.[0];
  switch (input.TYPE) {
    case 'float':
      return [{ ...common, type: 'float', ...scalarRange(input, (min, max) => (min + max) / 2) }];
    case 'long': {
      if (!input.VALUES?.length) return [{ ...common, type: 'long', ...scalarRange(input, (min) => min) }];
      const options = input.VALUES.map((value, i) => ({ value, label: input.LABELS?.[i] ?? String(value) }));
      const chosen = options.find((option) => option.value === given) ?? options[0]!;
      return [{ ...common, type: 'long', default: [chosen.value], options }];
    }
    case 'bool':
      return [{ ...common, type: 'bool', default: [given === 0 ? 0 : 1] }];
    case 'event':
      return [{ ...common, type: 'event', default: [0] }];
    case 'point2D': {
      const pair = (value: number[]) => [value[0]!, value[1] ?? value[0]!];
      const range = input.MIN && input.MAX ? { min: pair(input.MIN), max: pair(input.MAX) } : {};
      return [{ ...common, type: 'point2D', default: pair(input.DEFAULT ?? [0]), ...range }];
    }
    case 'color':
      return [
        { ...common, type: 'color', default: [0, 0, 0, 1].map((rest, i) => input.DEFAULT?.[i] ?? rest) },
      ];
    default:
      return [];
  }
}

/** A limit that the file leaves out is 0 or 1, widened so that the file's own default and other limit fit. */
function scalarRange(input: Input, defaultWithin: (min: number, max: number) => number) {
  const stated = [input.DEFAULT, input.MIN, input.MAX].flatMap((value) => value?.[0] ?? []);
  const limits = [input.MIN?.[0] ?? Math.min(0, ...stated), input.MAX?.[0] ?? Math.max(1, ...stated)];
  const min = Math.min(...limits);
  const max = Math.max(...limits);
  const value = input.DEFAULT?.[0] ?? defaultWithin(min, max);
  return { default: [Math.min(max, Math.max(min, value))], min: [min], max: [max] };
}
