import { z } from 'zod';
import { AUDIO_BANDS } from '../audio/schema.ts';
import { addressSchema } from '../parameters/schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const MAX_MODULATORS = 500;
export const MAX_WIRES = 500;

export const SHAPES = ['sine', 'triangle', 'ramp', 'saw', 'square'] as const;
// prettier-ignore
export const OPERATIONS = ['add', 'subtract', 'multiply', 'min', 'max', 'average', 'power', 'above'] as const;

const share = z.number().min(0).max(1);
const seconds = z.number().min(0).max(3600);
const input = z
  .union([z.number().min(-1000).max(1000), idSchema], { error: "must be a number or a modulator's id" })
  .describe("A number, or a modulator's id");

const length = z.number().min(0.01).max(86_400);
const period = z.union([z.strictObject({ seconds: length }), z.strictObject({ beats: length })], {
  error: 'must be {"seconds": …} or {"beats": …}, from 0.01 to 86400',
});

const timing = {
  period: period.default({ beats: 4 }),
  phase: share.default(0).describe('Where in its cycle it begins'),
  rate: input.default(1).describe("Multiplies its speed: a number, or a modulator's id"),
};

const lfo = z.strictObject({
  kind: z.literal('lfo'),
  shape: z.enum(SHAPES).default('sine').describe('A ramp rises, a saw falls'),
  ...timing,
  width: share.default(0.5).describe("The share of a square's cycle that is high"),
});
const noise = z.strictObject({
  kind: z.literal('noise').describe('A new random value in each period'),
  ...timing,
  slide: share.default(1).describe('The share of a period spent on the way to the next value'),
});
const steps = z.strictObject({
  kind: z.literal('steps').describe('One value in each period, round and round'),
  values: z.array(share).min(1).max(256),
  ...timing,
  period: period.default({ beats: 1 }),
  slide: share.default(0),
});
const envelope = z.strictObject({
  kind: z.literal('envelope'),
  gate: input
    .default(1)
    .describe("A modulator's id: it opens at 0.5. By default it opens as the look starts"),
  attackSeconds: seconds.default(0),
  decaySeconds: seconds.default(0.3),
  sustain: share.default(0),
  releaseSeconds: seconds.default(0.3),
});
const audio = z.strictObject({ kind: z.literal('audio'), band: z.enum(AUDIO_BANDS).default('level') });
const control = z.strictObject({
  kind: z.literal('control'),
  name: nameSchema.describe('As in set_control_value'),
});
const math = z.strictObject({ kind: z.literal('math'), operation: z.enum(OPERATIONS), a: input, b: input });
const smooth = z.strictObject({
  kind: z.literal('smooth'),
  input,
  riseSeconds: seconds.default(0.1),
  fallSeconds: seconds.default(0.1),
});

function modulatorWith<Shape extends z.ZodRawShape>(more: Shape) {
  return z.discriminatedUnion('kind', [
    lfo.extend(more),
    noise.extend(more),
    steps.extend(more),
    envelope.extend(more),
    audio.extend(more),
    control.extend(more),
    math.extend(more),
    smooth.extend(more),
  ]);
}

/** Gives a number from 0 to 1 in each frame. */
export const modulatorSchema = modulatorWith({ id: idSchema });
export type Modulator = z.infer<typeof modulatorSchema>;

export const modulatorInputSchema = modulatorWith({ id: idSchema.optional() });

/** What a wire makes of its modulator's 0 to 1. With neither `range` nor `depth`, it sweeps the whole range. */
export const reachSchema = z
  .strictObject({
    range: z.tuple([z.number(), z.number()]).describe("The parameter's values at 0 and at 1"),
    depth: z
      .number()
      .min(-1)
      .max(1)
      .describe('Or: add this share of its whole range to the value that is set'),
    centered: z.boolean().describe('With depth: swing both ways around the value that is set'),
    spread: z.number().min(-64).max(64).describe('Cycles by which a group or tag lags from first to last'),
  })
  .partial();

export const wireSchema = z.strictObject({
  from: idSchema.describe("A modulator's id"),
  to: addressSchema,
  ...reachSchema.shape,
  targetId: idSchema.optional().describe('Set by the engine, to find a fixture or group after a rename'),
});
export type Wire = z.infer<typeof wireSchema>;

export const modulationSchema = z.strictObject({
  modulators: z.array(modulatorSchema).max(MAX_MODULATORS),
  wires: z.array(wireSchema).max(MAX_WIRES),
});
export type Modulation = z.infer<typeof modulationSchema>;

export const NO_MODULATION: Modulation = { modulators: [], wires: [] };
