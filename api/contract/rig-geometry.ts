import { z } from 'zod';
import { typeIdSchema } from '../../engine/fixture-types/schema.ts';
import { layoutSchema } from '../../engine/rig/layout-schema.ts';
import { idSchema, nameSchema } from '../../engine/show/text-schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const target = {
  fixture: idSchema.optional().describe('A fixture id. Give this or a type'),
  type: typeIdSchema.optional(),
  mode: nameSchema.optional().describe('With type: only this mode'),
};

const emitterSchema = z.strictObject({
  pixel: z.int().describe('From 1, in wire order'),
  name: z.string().optional(),
  position: z.array(z.number()).nullable().describe("[x, y] from 0 to 1 across the fixture's own region"),
  canvasPosition: z.array(z.number()).nullable().optional().describe('For a fixture: the same on the canvas'),
});

const geometrySchema = listOf(emitterSchema).extend({
  type: typeIdSchema,
  mode: z.string(),
  from: z.enum(['fixture', 'mode', 'type', 'profile']).describe('Whose correction holds, if any'),
});
export type EmitterGeometry = z.infer<typeof geometrySchema>;

export const geometryOperations = [
  defineOperation({
    name: 'get_emitter_geometry',
    description:
      'Lists where the heads or cells of a fixture, or of a type in one mode, take their colours. Call it ' +
      'when a tile or bar shows its picture scrambled or backwards, then set_emitter_geometry.',
    method: 'GET',
    route: '/emitter-geometry',
    scope: 'read',
    input: z.strictObject({ ...target, ...listInput(256) }),
    output: geometrySchema,
    resource: 'rig',
  }),
  defineOperation({
    name: 'set_emitter_geometry',
    description:
      'Corrects where the emitters are, for one fixture, one mode of a type, or every mode of a type that ' +
      'has as many; the narrowest holds. No address changes. A dry run previews the result.',
    method: 'PUT',
    route: '/emitter-geometry',
    scope: 'configure',
    input: z.strictObject({
      ...target,
      layout: layoutSchema
        .nullable()
        .describe('One place per emitter, in wire order. null drops the correction'),
    }),
    output: geometrySchema,
    resource: 'rig',
    destructive: true,
    idempotent: true,
  }),
];
