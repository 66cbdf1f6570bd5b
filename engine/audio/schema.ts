import { z } from 'zod';

export const AUDIO_BANDS = ['level', 'bass', 'mid', 'high', 'onset'] as const;
export const SAMPLE_RATES = { min: 8000, max: 192_000 };

const name = z
  .string()
  .trim()
  .regex(/^\P{Cc}*$/u, 'cannot hold control characters');
const bpm = z.number().min(50).max(240);

export const audioSettingsSchema = z.strictObject({
  enabled: z.boolean(),
  source: z.enum(['device', 'pulse', 'file', 'socket']),
  device: name.max(300),
  file: name.max(1000),
  gain: z.union([z.literal('auto'), z.number().min(-20).max(60)]),
  driveTempo: z.boolean(),
  bpmRange: z.tuple([bpm, bpm]).refine(([low, high]) => high - low >= 5, 'must rise by 5 or more'),
});
export type AudioSettings = z.infer<typeof audioSettingsSchema>;

export const DEFAULT_AUDIO_SETTINGS: AudioSettings = {
  enabled: false,
  source: 'device',
  device: '',
  file: '',
  gain: 'auto',
  driveTempo: false,
  bpmRange: [78, 180],
};

export const audioStatusSchema = z.object({
  state: z.enum(['off', 'waiting', 'live', 'lost']),
  problem: z.string().optional().describe('Why it is lost. It keeps trying'),
  bpm: z.number().nullable().describe('The last tempo that was heard'),
  locked: z.boolean().describe('A beat is being heard now'),
});
export type AudioStatus = z.infer<typeof audioStatusSchema>;
