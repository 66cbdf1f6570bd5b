import { z } from 'zod';
import { plainPointsLayoutSchema, shapeLayoutSchemas } from '../../engine/rig/layout-schema.ts';
import {
  fixtureSchema,
  MAX_FIXTURES,
  patchChangeSchema,
  patchSchema,
  selectionShape,
} from '../../engine/rig/schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const { id, name, type, mode, layout, patch, ...settings } = fixtureSchema.shape;

type Clearable<Shape extends z.ZodRawShape> = { [Field in keyof Shape]: z.ZodNullable<Shape[Field]> };

/** The same optional fields, where null clears one. */
export function clearable<Shape extends z.ZodRawShape>(shape: Shape): Clearable<Shape> {
  const fields = Object.entries(shape).map(([key, field]) => [key, z.nullable(field)]);
  return Object.fromEntries(fields) as Clearable<Shape>;
}

const fixtureDetailSchema = fixtureSchema.extend({
  layout: z.union([...shapeLayoutSchemas, plainPointsLayoutSchema]).optional(),
  pixelCount: z.int(),
  footprint: z.int().describe('How many channels it uses'),
  lastChannel: patchSchema.omit({ output: true }).optional().describe('Where its patch ends'),
});

export const fixtureSummarySchema = fixtureDetailSchema.extend({
  layout: z.union([...shapeLayoutSchemas, plainPointsLayoutSchema.omit({ points: true })]).optional(),
});
export type FixtureSummary = z.infer<typeof fixtureSummarySchema>;

export const fixtureOperations = [
  defineOperation({
    name: 'create_fixtures',
    toolset: 'setup',
    description:
      'Adds fixtures, all or none. Layout and region say where on the canvas each LED takes its colour, and ' +
      'the patch where it is sent: call create_dmx_output first, or leave the addresses to update_patch. ' +
      'Pixels that outgrow a universe go on at channel 1 of the next, 170 RGB or 128 RGBW in each.',
    method: 'POST',
    route: '/fixtures',
    scope: 'configure',
    input: z.strictObject({
      fixtures: z
        .array(fixtureSchema.omit({ id: true }))
        .min(1)
        .max(MAX_FIXTURES),
    }),
    output: z.strictObject({ fixtures: z.array(fixtureSummarySchema) }),
    resource: 'rig.fixtures',
    destructive: false,
    idempotent: false,
    upload: true,
  }),
  defineOperation({
    name: 'list_fixtures',
    toolset: 'setup',
    description: 'Lists the fixtures with their pixel counts and addresses. get_fixture gives point lists.',
    method: 'GET',
    route: '/fixtures',
    scope: 'read',
    input: z.strictObject({
      ...listInput(),
      output: id.optional().describe('Only those patched to the output with this id'),
      group: selectionShape.group,
      tag: selectionShape.tag,
    }),
    output: listOf(fixtureSummarySchema),
    resource: 'rig.fixtures',
  }),
  defineOperation({
    name: 'get_fixture',
    description: 'Reads one fixture with its whole layout.',
    method: 'GET',
    route: '/fixtures/:id',
    scope: 'read',
    input: z.strictObject({ id }),
    output: fixtureDetailSchema,
    resource: 'rig.fixtures',
  }),
  defineOperation({
    name: 'update_fixture',
    toolset: 'setup',
    description: 'Changes the given fields of a fixture. Each is replaced whole, and null clears one.',
    method: 'PATCH',
    route: '/fixtures/:id',
    scope: 'configure',
    input: z.strictObject({
      id,
      name: name.optional(),
      type: type.optional(),
      ...clearable({ mode, layout, ...settings, patch }),
    }),
    output: fixtureSummarySchema,
    resource: 'rig.fixtures',
    destructive: true,
    idempotent: true,
    upload: true,
  }),
  defineOperation({
    name: 'update_fixtures',
    description:
      'Gives many fixtures the same settings, such as colour order, gamma or a brightness cap. Each is ' +
      'replaced whole, and null clears one. For addresses use update_patch.',
    method: 'PATCH',
    route: '/fixtures',
    scope: 'configure',
    input: z.strictObject({
      ...selectionShape,
      set: z.strictObject({ type: type.optional(), ...clearable({ mode, layout, ...settings }) }),
    }),
    output: z.strictObject({ updated: z.int() }),
    resource: 'rig.fixtures',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'update_patch',
    toolset: 'setup',
    description:
      'Addresses many fixtures at once, all or none, so they may also swap. The fixtures of each change ' +
      'follow one another from its address; without an address they take the first free channels. A clash ' +
      'is refused, naming both fixtures.',
    method: 'PATCH',
    route: '/patch',
    scope: 'configure',
    input: z.strictObject({ changes: z.array(patchChangeSchema).min(1).max(MAX_FIXTURES) }),
    output: z.strictObject({
      fixtures: z.array(fixtureSummarySchema.pick({ id: true, name: true, patch: true, lastChannel: true })),
    }),
    resource: 'rig.fixtures',
    destructive: true,
    idempotent: true,
    upload: true,
  }),
  defineOperation({
    name: 'delete_fixture',
    toolset: 'setup',
    description: 'Removes a fixture, and its channels go dark.',
    method: 'DELETE',
    route: '/fixtures/:id',
    scope: 'configure',
    input: z.strictObject({ id }),
    output: z.strictObject({ id }),
    resource: 'rig.fixtures',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_fixtures',
    description: 'Removes many fixtures, and their channels go dark.',
    method: 'POST',
    route: '/fixtures/delete',
    scope: 'configure',
    input: z.strictObject(selectionShape),
    output: z.strictObject({ deleted: z.int() }),
    resource: 'rig.fixtures',
    destructive: true,
    idempotent: true,
  }),
];
