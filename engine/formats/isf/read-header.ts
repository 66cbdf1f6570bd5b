import { jsonrepair, JSONRepairError } from 'jsonrepair';
import { z } from 'zod';
import { presetSchema } from '../../content/schema.ts';
import { messageOf } from '../../refusal.ts';
import { parseOrRefuse } from '../../validate.ts';
import { shaderRejected } from './rejection.ts';

const TYPES = ['float', 'long', 'bool', 'event', 'point2D', 'color', 'image', 'audio', 'audioFFT'] as const;
const TYPES_BY_SPELLING = new Map<string, string>([
  ...TYPES.map((type) => [type.toLowerCase(), type] as const),
  ['int', 'long'],
]);

/** Repairs take time by the square of the length, so a longer header has to be proper JSON. */
const LONGEST_REPAIRED = 32_768;

const identifier = z
  .string()
  .trim()
  .regex(/^[A-Za-z_]\w*$/, 'must be a GLSL name');
// Whatever only describes the shader is dropped when it is malformed, and does not keep the shader from playing.
const word = z.union([z.string(), z.number(), z.boolean()]).transform(String);
const text = word.optional().catch(undefined);
// An object has no number, and one with a key such as toString would throw when asked for it.
const numberOf = (value: unknown) => (typeof value === 'object' && value !== null ? NaN : Number(value));
// Files in the wild write numbers and switches as numbers, booleans or strings.
const components = z
  .preprocess(
    (value) => [value ?? []].flat().map((part) => numberOf(part === 'true' || (part !== 'false' && part))),
    z.array(z.number()).min(1),
  )
  .optional()
  .catch(undefined);
const flag = components.transform((value) => (value?.[0] ?? 0) > 0);
const sizeExpression = z
  .union([z.string().max(200), z.number()])
  .transform(String)
  .optional();

const inputSchema = z.object({
  NAME: identifier,
  TYPE: z.preprocess((type) => TYPES_BY_SPELLING.get(text.parse(type)?.toLowerCase() ?? ''), z.enum(TYPES)),
  LABEL: text,
  DESCRIPTION: text,
  DEFAULT: components,
  MIN: components,
  MAX: components,
  VALUES: z.array(z.preprocess(numberOf, z.number())).optional(),
  LABELS: z.array(word).optional().catch(undefined),
});
export type Input = z.infer<typeof inputSchema>;

/** Some hosts list a menu's labels as its values, and give the shader the index. */
function withNumberedMenu(input: unknown): unknown {
  const { VALUES, DEFAULT } = (input ?? {}) as Record<string, unknown>;
  if (!Array.isArray(VALUES) || !VALUES.some((value) => Number.isNaN(numberOf(value)))) return input;
  const chosen = VALUES.includes(DEFAULT) ? VALUES.indexOf(DEFAULT) : DEFAULT;
  return { LABELS: VALUES, ...(input as object), VALUES: [...VALUES.keys()], DEFAULT: chosen };
}

const bufferSchema = z.object({
  PERSISTENT: flag,
  FLOAT: flag,
  WIDTH: sizeExpression,
  HEIGHT: sizeExpression,
});

/** ISF writes several things either as a list or as an object by name. */
function byName<Shape extends z.ZodRawShape>(item: z.ZodObject<Shape>) {
  const asList = (value: unknown): unknown[] =>
    Array.isArray(value)
      ? value.map((entry: unknown) => (typeof entry === 'string' ? { NAME: entry } : entry))
      : Object.entries(value ?? {}).map(([NAME, entry]) => ({ ...(entry as object), NAME }));
  return z.preprocess(asList, z.array(item.extend({ NAME: identifier })).max(32)).default([]);
}

/** Values by preset name. Any other shape is another host's, and is ignored like any unknown key. */
const presetsSchema = z
  .preprocess(
    (value) =>
      value instanceof Object && !Array.isArray(value)
        ? Object.entries(value).map(([name, parameters]: [string, unknown]) => ({ name, parameters }))
        : [],
    z.array(presetSchema.omit({ shader: true })).max(100),
  )
  .default([]);

const headerSchema = z.object({
  DESCRIPTION: z.string().catch(''),
  CREDIT: z.string().optional().catch(undefined),
  CATEGORIES: z.array(z.string()).catch([]),
  INPUTS: z.array(z.preprocess(withNumberedMenu, inputSchema)).max(256).default([]),
  PASSES: z
    .array(bufferSchema.extend({ TARGET: identifier.or(z.literal('')).optional() }))
    .max(32)
    .default([]),
  /** Version 1's way of making a target persistent. */
  PERSISTENT_BUFFERS: byName(bufferSchema),
  IMPORTED: byName(
    z.object({
      PATH: z.union(
        [z.string().transform((path) => [path]), z.array(z.string()).length(6)],
        'must name a picture, or the six faces of a cube',
      ),
    }),
  ),
  SPEED_INPUT: z.string().optional(),
  PRESETS: presetsSchema,
});
export type Header = z.infer<typeof headerSchema>;
export type HeaderInput = Partial<Record<keyof Header, unknown>>;

/** The JSON of a file's first comment that opens with a brace, forgiving stray commas and the like. */
export function findHeader(source: string): HeaderInput | undefined {
  const start = /\/\*\s*(?=\{\s*["'}])/.exec(source);
  if (!start) return undefined;
  const from = start.index + start[0].length;
  const end = source.indexOf('*/', from);
  const refuse = (offset: number, fault: string) =>
    shaderRejected(`Line ${source.slice(0, offset).split(/\r\n?|\n/).length}: the ISF header ${fault}.`);
  if (end < 0) throw refuse(from, 'has no closing */');
  try {
    return parseLeniently(source.slice(from, end)) as HeaderInput;
  } catch (error) {
    if (error instanceof RangeError) throw refuse(from, 'is nested too deeply');
    const offset = from + (error instanceof JSONRepairError ? error.position : 0);
    throw refuse(offset, `is not valid JSON: ${messageOf(error).replace(/ at position \d+/, '')}`);
  }
}

/** Repairing takes far longer than parsing, and few headers need it. */
function parseLeniently(json: string): unknown {
  try {
    return JSON.parse(json);
  } catch (error) {
    if (json.length > LONGEST_REPAIRED) throw error;
    return JSON.parse(jsonrepair(json));
  }
}

export function checkHeader(header: HeaderInput): Header {
  try {
    return parseOrRefuse(headerSchema, header, '');
  } catch (error) {
    throw shaderRejected(`The ISF header is not valid. ${messageOf(error)}`);
  }
}
