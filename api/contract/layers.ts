import { z } from 'zod';
import { contentPathSchema } from '../../engine/content/schema.ts';
import { layerInputSchema, layerSchema } from '../../engine/looks/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { stageChanges } from './look.ts';
import { defineOperation } from './operation.ts';

const position = z.int().min(1).optional().describe('From 1, which lies directly on the base');

export const layerOperations = [
  defineOperation({
    name: 'add_layer',
    description:
      'Lays another source over the live look, by default on top. It shares the palette and has its own effects. ' +
      'Firing a cue replaces the layers, so keep it with record_cue.',
    method: 'POST',
    route: '/layers',
    scope: 'configure',
    input: layerInputSchema.omit({ id: true }).extend({ position }),
    output: layerSchema,
    resource: 'live.deck.look.layers',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_layer',
    description:
      "Changes a live layer's opacity, blend mode, place, source or parameters, or switches it on or off. What is " +
      'left out stays. Numbers glide.',
    method: 'PATCH',
    route: '/layers/:id',
    scope: 'control',
    input: layerInputSchema.omit({ effects: true }).extend({
      id: idSchema,
      path: contentPathSchema.optional().describe('Another source, which starts from its defaults'),
      position,
      ...stageChanges,
    }),
    output: layerSchema,
    resource: 'live.deck.look.layers',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'remove_layer',
    description: 'Takes a layer, with its effects, out of the live look. Cues that hold it keep it.',
    method: 'DELETE',
    route: '/layers/:id',
    scope: 'configure',
    input: z.strictObject({ id: idSchema }),
    output: z.object({ ids: z.array(z.string()).describe('The layers that are left, lowest first') }),
    resource: 'live.deck.look.layers',
    destructive: true,
    idempotent: true,
  }),
];
