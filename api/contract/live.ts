import { z } from 'zod';
import { cueNumberSchema, fadeSecondsSchema, quantizeSchema } from '../../engine/cues/schema.ts';
import { cruiseSettingsSchema, cruiseStateSchema, mastersSchema } from '../../engine/live/schema.ts';
import { compositionSchema, effectSchema, layerSchema, stageSchema } from '../../engine/looks/schema.ts';
import { loadSchema } from '../../engine/media/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { warningsSchema } from './cues.ts';
import { defineOperation } from './operation.ts';
import { lookPaletteSchema } from './palettes.ts';
import { tempoViewSchema } from './tempo.ts';
import { transportSchema } from './timelines.ts';

const globalsSchema = mastersSchema.extend(compositionSchema.omit({ radialSymmetry: true }).shape);
const cueLabelSchema = z.object({ number: z.number(), name: z.string() });

const playheadSchema = z.object({
  cue: cueLabelSchema.extend({ modified: z.boolean().describe('The live look differs from it') }).nullable(),
  nextCue: cueLabelSchema.nullable().describe('Where step_cue goes next'),
  queuedCue: cueLabelSchema
    .extend({ inSeconds: z.number() })
    .nullable()
    .describe('What a follow-on, Cruise Control, a timeline or a chase will fire by itself'),
  page: z.object({ id: z.string(), name: z.string() }).nullable(),
  cruiseControl: cruiseSettingsSchema.extend({ state: cruiseStateSchema }),
});

const goInput = {
  fadeSeconds: fadeSecondsSchema.optional().describe("By default the cue's own"),
  quantize: quantizeSchema.optional(),
};
const firedSchema = cueLabelSchema.extend({
  fadeSeconds: z.number(),
  quantize: quantizeSchema,
  load: loadSchema,
  warnings: warningsSchema,
});

export const liveOperations = [
  defineOperation({
    name: 'get_live_state',
    toolset: 'live',
    description:
      'Reads what is on the wall: cue, page, Cruise Control, source, palette, effects, layers, globals and tempo. While ' +
      'settling is true, these are the values being faded to.',
    method: 'GET',
    route: '/live',
    scope: 'read',
    input: z.strictObject({}),
    output: playheadSchema.extend({
      source: stageSchema.nullable(),
      palette: lookPaletteSchema,
      effects: z.array(effectSchema),
      layers: z.array(layerSchema),
      composition: compositionSchema,
      modulated: z.array(z.string()).optional().describe('The addresses that move; get_modulation says how'),
      globals: globalsSchema,
      tempo: tempoViewSchema,
      timelines: z.array(transportSchema).describe('Those that are not stopped'),
      chases: z.array(z.object({ id: z.string(), name: z.string() })).describe('Those that run'),
      fade: z
        .object({
          seconds: z.number(),
          remainingSeconds: z.number(),
          waiting: z.boolean().describe('For its look, or for the beat'),
        })
        .optional()
        .describe('The fade to the latest cue or source, until it ends'),
      settling: z.boolean(),
      transitionRemainingSeconds: z.number().optional(),
      warnings: warningsSchema,
    }),
    resource: 'live',
  }),
  defineOperation({
    name: 'set_globals',
    toolset: 'live',
    description:
      'Sets the master controls that are given. Cues leave dimmer, blackout and speed alone; hue, saturation and ' +
      'the mirrors belong to the look, so the next cue brings its own.',
    method: 'PATCH',
    route: '/live/globals',
    scope: 'control',
    input: globalsSchema.partial(),
    output: globalsSchema,
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'go_cue',
    toolset: 'live',
    description: 'Fades the wall to a cue, replacing the live look. It does not wait for the fade to end.',
    method: 'POST',
    route: '/live/cue',
    scope: 'control',
    input: z.strictObject({ number: cueNumberSchema, ...goInput }),
    output: firedSchema,
    loads: true,
    resource: 'live',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'step_cue',
    description:
      'Fires the next or previous cue of the current page, or of the show if there is none. It does not wrap ' +
      'round. Prefer go_cue where a call might be sent twice.',
    method: 'POST',
    route: '/live/cue/step',
    scope: 'control',
    input: z.strictObject({ direction: z.enum(['next', 'back']).default('next'), ...goInput }),
    output: firedSchema,
    loads: true,
    resource: 'live',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'go_page',
    toolset: 'live',
    description: 'Chooses the cue page that step_cue and Cruise Control walk through. It fires no cue.',
    method: 'POST',
    route: '/live/page',
    scope: 'control',
    input: z.strictObject({
      id: idSchema.nullable().describe('From list_cue_pages; null for all cues by number'),
    }),
    output: playheadSchema,
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'set_cruise_control',
    toolset: 'live',
    description:
      'Cruise Control plays the current page (or all cues) by itself, round and round. Give an action, settings ' +
      'or both. "stop" holds the look, and cancels a waiting follow-on too.',
    method: 'POST',
    route: '/live/cruise-control',
    scope: 'control',
    input: z.strictObject({
      action: z.enum(['start', 'pause', 'resume', 'skip', 'stop']).optional(),
      page: idSchema.nullable().optional().describe('Go to this page first; null for all cues'),
      ...cruiseSettingsSchema.partial().shape,
    }),
    output: playheadSchema,
    resource: 'live',
    destructive: false,
    idempotent: false,
  }),
];
