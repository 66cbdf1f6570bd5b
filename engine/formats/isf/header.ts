import { createHash } from 'node:crypto';
import { z } from 'zod';
import { messageOf } from '../../refusal.ts';
import { shaderRejected } from './rejection.ts';
import type { Shader, ShaderParameter } from './shader.ts';

const IMAGE_TYPES = ['image', 'audio', 'audioFFT'] as const;

const identifier = z.string().regex(/^[A-Za-z_]\w*$/, 'must be a GLSL name');
// Files in the wild write numbers and switches as numbers, booleans or strings.
const components = z.preprocess(
  (value) => [value].flat().map((part) => Number(part === 'true' || (part !== 'false' && part))),
  z.array(z.number()).min(1),
);
const flag = components.optional().transform((value) => (value?.[0] ?? 0) > 0);
const sizeExpression = z.union([z.string(), z.number()]).transform(String).optional();

const inputSchema = z.object({
  NAME: identifier,
  TYPE: z.enum(['float', 'long', 'bool', 'event', 'point2D', 'color', ...IMAGE_TYPES]),
  LABEL: z.string().optional(),
  DESCRIPTION: z.string().optional(),
  DEFAULT: components.optional(),
  MIN: components.optional(),
  MAX: components.optional(),
  VALUES: z.array(z.coerce.number()).optional(),
  LABELS: z.array(z.coerce.string()).optional(),
});
type Input = z.infer<typeof inputSchema>;

const headerSchema = z.object({
  DESCRIPTION: z.string().default(''),
  CATEGORIES: z.array(z.string()).default([]),
  INPUTS: z.array(inputSchema).max(128).default([]),
  PASSES: z
    .array(
      z.object({
        TARGET: identifier.optional(),
        PERSISTENT: flag,
        FLOAT: flag,
        WIDTH: sizeExpression,
        HEIGHT: sizeExpression,
      }),
    )
    .max(32)
    .default([]),
  SPEED_INPUT: z.string().optional(),
});

/** Reads an ISF file's header. Refuses with `SHADER_REJECTED`; the GLSL itself is checked by an audition. */
export function parseShader(source: string): Shader {
  const header = readHeader(source);
  const parameters = header.INPUTS.flatMap(toParameter);
  const images = header.INPUTS.filter(isImage).map((input) => input.NAME);
  const speedParameter = header.SPEED_INPUT;
  if (speedParameter && !parameters.some(({ name, type }) => name === speedParameter && type === 'float')) {
    throw shaderRejected(`SPEED_INPUT names "${speedParameter}", which is not a float input.`);
  }
  const passes = header.PASSES.map((pass) => ({
    target: pass.TARGET,
    persistent: pass.PERSISTENT,
    float: pass.FLOAT,
    width: pass.WIDTH,
    height: pass.HEIGHT,
  }));
  return {
    id: createHash('sha256').update(source).digest('hex').slice(0, 16),
    source,
    kind: kindOf(images),
    description: header.DESCRIPTION,
    categories: header.CATEGORIES,
    parameters,
    images,
    passes: passes.length > 0 ? passes : [{ persistent: false, float: false }],
    remembers: passes.some((pass) => pass.persistent) || /\b(FRAMEINDEX|TIMEDELTA)\b/.test(source),
    speedParameter,
  };
}

function readHeader(source: string): z.infer<typeof headerSchema> {
  const json = /\/\*\s*(\{[\s\S]*?)\*\//.exec(source)?.[1];
  if (json === undefined) throw shaderRejected('The file has no ISF header: a /* { … } */ comment of JSON.');
  let parsed: unknown;
  try {
    parsed = JSON.parse(json);
  } catch (error) {
    throw shaderRejected(`The ISF header is not valid JSON: ${messageOf(error)}`);
  }
  const result = headerSchema.safeParse(parsed);
  if (result.success) return result.data;
  const faults = result.error.issues.map((issue) => `${issue.path.join('.')}: ${issue.message}`);
  throw shaderRejected(`The ISF header is not valid. ${faults.join('; ')}`);
}

function isImage(input: Input): boolean {
  return IMAGE_TYPES.some((type) => type === input.TYPE);
}

function kindOf(images: string[]): Shader['kind'] {
  if (images.includes('startImage') && images.includes('endImage')) return 'transition';
  return images.includes('inputImage') ? 'effect' : 'source';
}

function toParameter(input: Input): ShaderParameter[] {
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
