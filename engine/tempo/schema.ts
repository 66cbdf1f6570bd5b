import { z } from 'zod';

export const BPM_RANGE = { min: 20, max: 400 };
export const bpmSchema = z.number().min(BPM_RANGE.min).max(BPM_RANGE.max);

export const tempoSchema = z.strictObject({
  grid: z.strictObject({ bpm: bpmSchema, beat: z.number(), time: z.number(), shift: z.number().optional() }),
  /** The times of the latest run of taps. */
  taps: z.array(z.number()),
});
export type Tempo = z.infer<typeof tempoSchema>;
