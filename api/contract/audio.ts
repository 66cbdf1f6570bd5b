import { z } from 'zod';
import { audioStatusSchema } from '../../engine/audio/schema.ts';
import { defineOperation } from './operation.ts';

export const audioOperations = [
  defineOperation({
    name: 'get_audio',
    description:
      'Reads what the audio input hears now: its state, levels from 0 to 1, onsets, tempo, spectrum and waveform. ' +
      'Switch it on with update_settings and "audio". modulate_parameter makes a look follow it.',
    method: 'GET',
    route: '/audio',
    scope: 'read',
    input: z.strictObject({
      bands: z.int().min(0).max(256).default(16).describe('How many for the spectrum'),
      samples: z.int().min(0).max(512).default(0).describe('How many for the waveform'),
    }),
    output: audioStatusSchema.extend({
      inputDecibels: z.number().describe('Before any gain. 0 is a full-scale sine, and −100 silence'),
      level: z.number(),
      bass: z.number(),
      mid: z.number(),
      high: z.number(),
      onset: z.number().describe('1 at a hit, and gone a fifth of a second later'),
      onsets: z.int().describe('Counts the hits'),
      spectrum: z.array(z.number()).describe('From 40 Hz to 16 kHz, evenly by pitch'),
      waveform: z.array(z.number()).describe('About 20 ms, from −1 to 1'),
    }),
  }),
];
