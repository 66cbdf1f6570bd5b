import { z } from 'zod';
import {
  DEFAULT_GAMMA,
  fixtureSchema,
  gridLayoutSchema,
  MAX_FIXTURES,
  patchSchema,
  pointsLayoutSchema,
} from '../../engine/rig/schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const { id, name, type, layout, gamma, patch } = fixtureSchema.shape;

const fixtureDetailSchema = fixtureSchema.extend({
  pixelCount: z.int(),
  lastChannel: patchSchema.omit({ output: true }).optional().describe('Where its patch ends'),
});
export type FixtureDetail = z.infer<typeof fixtureDetailSchema>;

export const fixtureSummarySchema = fixtureDetailSchema.extend({
  layout: z.union([gridLayoutSchema, pointsLayoutSchema.omit({ points: true })]),
});
export type FixtureSummary = z.infer<typeof fixtureSummarySchema>;

export const fixtureOperations = [
  defineOperation({
    name: 'create_fixtures',
    toolset: 'setup',
    description:
      'Adds pixel fixtures, all or none. The layout says where on the canvas each LED takes its colour, ' +
      'and the patch where it is sent: call create_dmx_output first. A fixture longer than its universe ' +
      'goes on at channel 1 of the next, with 170 RGB or 128 RGBW pixels in each.',
    method: 'POST',
    route: '/fixtures',
    scope: 'configure',
    input: z.strictObject({
      fixtures: z
        .array(z.strictObject({ name, type, layout, gamma: gamma.default(DEFAULT_GAMMA), patch }))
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
    description:
      'Changes the given fields of a fixture. A layout or a patch is replaced whole, and patch: null unpatches.',
    method: 'PATCH',
    route: '/fixtures/:id',
    scope: 'configure',
    input: z.strictObject({
      id,
      name: name.optional(),
      type: type.optional(),
      layout: layout.optional(),
      gamma: gamma.optional(),
      patch: patch.nullable(),
    }),
    output: fixtureSummarySchema,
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
];
