import { z } from 'zod';
import { curveSchema } from '../cues/schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const MAX_CHASES = 1000;
export const MAX_STEPS = 256;
export const MAX_CHASE_RUNS = 32;

const beatsSchema = z.number().min(0.125).max(1024);

/** The show holds a cue's id, and the API its number. */
export const stepsOf = <Cue extends z.ZodType>(cue: Cue) =>
  z
    .array(
      z.strictObject({
        cue: cue.optional(),
        scene: idSchema.optional(),
        beats: beatsSchema.optional().describe("By default the chase's"),
      }),
    )
    .max(MAX_STEPS)
    .describe('All cues, or all scenes');

export const chaseSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  beats: beatsSchema.describe('How long a step lasts'),
  fade: z.number().min(0).max(1).describe('The share of a step that is spent fading into it; 0 cuts'),
  curve: curveSchema.describe('For scenes. Cues keep their own'),
  order: z.enum(['forward', 'backward', 'bounce']),
  steps: stepsOf(idSchema),
});
export type Chase = z.infer<typeof chaseSchema>;

export const chaseRunSchema = z.strictObject({
  id: idSchema,
  /** Of the tempo's grid, on which its first step fell. */
  firstBeat: z.number(),
  /** Who started it, and so may stop it while a show runs. */
  owner: z.string(),
});
export type ChaseRun = z.infer<typeof chaseRunSchema>;
