import { z } from 'zod';
import { bpmSchema } from '../../engine/tempo/schema.ts';
import { defineOperation } from './operation.ts';

export const tempoViewSchema = z.object({
  bpm: z.number(),
  beat: z.number().describe('Beats elapsed; bars begin at multiples of 4'),
});

const tempoControl = {
  method: 'POST',
  scope: 'control',
  output: tempoViewSchema,
  destructive: false,
} as const;

export const tempoOperations = [
  defineOperation({
    ...tempoControl,
    name: 'set_bpm',
    toolset: 'live',
    description: 'Sets the tempo, which drives BEAT, followBeat, quantised cues and waits counted in beats.',
    route: '/live/tempo',
    input: z.strictObject({ bpm: bpmSchema }),
    idempotent: true,
  }),
  defineOperation({
    ...tempoControl,
    name: 'tap_tempo',
    description: 'Call once on each beat. From the second tap, the tempo and the beat follow the taps.',
    route: '/live/tempo/tap',
    input: z.strictObject({}),
    idempotent: false,
  }),
  defineOperation({
    ...tempoControl,
    name: 'align_tempo',
    description:
      'Sets the tempo and says when a beat fell. The beat runs a little faster or slower until it is in step, ' +
      'so nothing jumps. Beat tracking calls this when the setting audio.driveTempo is on.',
    route: '/live/tempo/align',
    input: z.strictObject({ bpm: bpmSchema, secondsSinceBeat: z.number().min(0).max(60).default(0) }),
    idempotent: true,
  }),
  defineOperation({
    ...tempoControl,
    name: 'nudge_tempo',
    description: 'Shifts the beat against the music and keeps the bpm.',
    route: '/live/tempo/nudge',
    input: z.strictObject({
      beats: z.number().min(-4).max(4).describe('Above 0 makes beats come sooner; 0.05 is a small step'),
    }),
    idempotent: false,
  }),
  defineOperation({
    ...tempoControl,
    name: 'resync_tempo',
    description: 'Makes this moment the first beat of a bar, and keeps the bpm.',
    route: '/live/tempo/resync',
    input: z.strictObject({}),
    idempotent: false,
  }),
];
