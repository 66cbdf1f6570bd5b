import { z } from 'zod';
import { type Curve, CURVES } from '../fades/curves.ts';
import { lookSchema, stageSchema } from '../looks/schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const MAX_CUES = 20_000;
export const MAX_CUE_NUMBER = 1_000_000;

export const cueNumberSchema = z.number().min(0).max(MAX_CUE_NUMBER);
export const fadeSecondsSchema = z.number().min(0).max(3600);
export const curveSchema = z.enum(Object.keys(CURVES) as Curve[]);

export const quantizeSchema = z.enum(['off', 'beat', 'bar']).describe('Wait for the next beat or bar.');
export type Quantize = z.infer<typeof quantizeSchema>;

export const intervalSchema = z.union(
  [
    z.strictObject({ seconds: z.number().min(0.1).max(86_400) }),
    z.strictObject({ beats: z.number().min(0.25).max(16_384) }),
  ],
  { error: 'must be {"seconds": 0.1 to 86400} or {"beats": 0.25 to 16384}' },
);
export type Interval = z.infer<typeof intervalSchema>;

export const cueSchema = z.strictObject({
  /** Pages and the live state hold this, so that renumbering disturbs neither. */
  id: idSchema,
  number: cueNumberSchema,
  name: nameSchema,
  fadeSeconds: fadeSecondsSchema,
  curve: curveSchema,
  transition: stageSchema.nullable().describe('A shader that draws the fade; null crossfades.'),
  quantize: quantizeSchema,
  followOn: intervalSchema.nullable().describe('Go to the next cue this long after this one starts.'),
  contents: lookSchema,
  scenes: z.array(idSchema).max(100).describe("Ids of scenes, which take the place of the last cue's"),
});
export type Cue = z.infer<typeof cueSchema>;

export const byNumber = (a: Cue, b: Cue) => a.number - b.number;

export const cuePageSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  cues: z.array(idSchema).max(MAX_CUES),
});
export type CuePage = z.infer<typeof cuePageSchema>;
