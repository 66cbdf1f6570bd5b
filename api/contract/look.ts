import { z } from 'zod';
import { contentPathSchema } from '../../engine/content/schema.ts';
import { fadeSecondsSchema, quantizeSchema } from '../../engine/cues/schema.ts';
import {
  compositionSchema,
  effectInputSchema,
  effectSchema,
  MAX_EFFECTS,
  stageInputSchema,
  stageSchema,
} from '../../engine/looks/schema.ts';
import { loadSchema } from '../../engine/media/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { warningsSchema } from './cues.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

export const stageChanges = {
  ...stageInputSchema.omit({ path: true }).shape,
  preset: contentPathSchema.optional().describe("A preset's path: its values replace the present ones"),
};
const layer = idSchema.optional().describe("A layer's id; by default the base");
const chainSchema = z.object({ ids: z.array(z.string()).describe('The chain as it now is') });

export const lookOperations = [
  defineOperation({
    name: 'activate_content',
    toolset: 'live',
    description:
      'Puts a source, clip, image, input or preset on the wall. Palette, effects and composition stay. To change the ' +
      'parameters of the source that is already live, use update_source.',
    method: 'POST',
    route: '/live/content',
    scope: 'control',
    input: stageInputSchema.extend({
      path: contentPathSchema.describe('From browse_content, such as /sources/plasma'),
      fadeSeconds: fadeSecondsSchema.optional().describe('By default the setting sourceSwitchFadeSeconds'),
      quantize: quantizeSchema.optional(),
    }),
    output: stageSchema.extend({ fadeSeconds: z.number(), load: loadSchema, warnings: warningsSchema }),
    loads: true,
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_source',
    toolset: 'live',
    description:
      'Changes parameters of the live source and keeps the others. Numbers glide; true presses an event parameter.',
    method: 'PATCH',
    route: '/live/source',
    scope: 'control',
    input: z.strictObject(stageChanges),
    output: stageSchema,
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'list_effects',
    description: "Lists the live look's effects in the order that they apply, with their ids and values.",
    method: 'GET',
    route: '/effects',
    scope: 'read',
    input: z.strictObject({ layer, ...listInput(MAX_EFFECTS) }),
    output: listOf(effectSchema),
    resource: 'live.deck.look',
  }),
  defineOperation({
    name: 'add_effect',
    toolset: 'setup',
    description:
      'Adds an effect, or a preset of one, to the live look. Firing a cue replaces the chain, so keep it with ' +
      'record_cue. list_effect_types gives paths and parameters.',
    method: 'POST',
    route: '/effects',
    scope: 'configure',
    input: effectInputSchema.omit({ id: true }).extend({
      path: contentPathSchema.describe('Such as /effects/kaleidoscope'),
      position: z.int().min(1).optional().describe('From 1; by default last'),
      layer,
    }),
    output: effectSchema,
    resource: 'live.deck.look',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_effect',
    toolset: 'live',
    description:
      'Switches a live effect on or off, or changes its mix or parameters. What is left out stays. Numbers glide; ' +
      'true presses an event parameter.',
    method: 'PATCH',
    route: '/effects/:id',
    scope: 'control',
    input: effectInputSchema.omit({ path: true }).extend({ id: idSchema, ...stageChanges }),
    output: effectSchema,
    resource: 'live.deck.look',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'reorder_effects',
    description: "Puts the live look's effects in a new order. Give every id, the first to apply first.",
    method: 'PUT',
    route: '/effects/order',
    scope: 'configure',
    input: z.strictObject({ ids: z.array(idSchema).max(MAX_EFFECTS) }),
    output: chainSchema,
    resource: 'live.deck.look',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'remove_effect',
    toolset: 'setup',
    description: 'Takes an effect out of the live look. Cues that hold it keep it.',
    method: 'DELETE',
    route: '/effects/:id',
    scope: 'configure',
    input: z.strictObject({ id: idSchema }),
    output: chainSchema,
    resource: 'live.deck.look',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'get_composition',
    description: "Reads the live look's hue, saturation, mirrors and radial symmetry.",
    method: 'GET',
    route: '/composition',
    scope: 'read',
    input: z.strictObject({}),
    output: compositionSchema,
    resource: 'live.deck.look.composition',
  }),
  defineOperation({
    name: 'update_composition',
    toolset: 'setup',
    description:
      "Changes the live look's last stage, after the effects. Cues store it. Hue, saturation and the mirrors are " +
      'the same values that set_globals changes.',
    method: 'PATCH',
    route: '/composition',
    scope: 'configure',
    input: compositionSchema.partial(),
    output: compositionSchema,
    resource: 'live.deck.look.composition',
    destructive: false,
    idempotent: true,
  }),
];
