import { z } from 'zod';
import { boxSchema } from '../../engine/rig/box-schema.ts';
import { canvasSchema, MAX_FIXTURES, patchSchema, selectionShape } from '../../engine/rig/schema.ts';
import { idSchema as id } from '../../engine/show/text-schema.ts';
import { defineOperation } from './operation.ts';
import { fixtureSummarySchema } from './rig-fixtures.ts';

export const MAX_PLACEMENT_LEDS = 250_000;

const named = fixtureSummarySchema.pick({ id: true, name: true });

export const placementOperations = [
  defineOperation({
    name: 'get_placement',
    description:
      'Gives the box of every fixture and the position of every LED in canvas pixels, for drawing the whole rig. ' +
      'The answer is long: get_emitter_geometry reads one fixture.',
    method: 'GET',
    route: '/placement',
    scope: 'read',
    input: z.strictObject({}),
    output: z.strictObject({
      canvas: canvasSchema,
      fixtures: z.array(named.extend({ box: boxSchema, pixelCount: z.int(), patched: z.boolean() })),
      every: z.int().describe(`1, or above ${MAX_PLACEMENT_LEDS} LEDs n: each fixture gives every nth LED`),
      positions: z
        .string()
        .describe(
          'x, y, x, y… by fixture and in wire order, as little-endian 32-bit floats in base64. NaN is no place',
        ),
    }),
    resource: 'rig',
  }),
  defineOperation({
    name: 'place_fixtures',
    description:
      'Moves, scales, turns and flips fixtures, by giving each the region that puts it in a box of canvas ' +
      "pixels, whatever its group's region. get_placement gives the boxes.",
    method: 'PATCH',
    route: '/placement',
    scope: 'configure',
    input: z.strictObject({
      fixtures: z
        .array(z.strictObject({ id, box: boxSchema }))
        .min(1)
        .max(MAX_FIXTURES),
    }),
    output: z.strictObject({ placed: z.int() }),
    resource: 'rig.fixtures',
    destructive: true,
    idempotent: true,
    upload: true,
  }),
  defineOperation({
    name: 'duplicate_fixtures',
    description:
      'Copies fixtures under numbered names. The copies are in no group, and wait for update_patch.',
    method: 'POST',
    route: '/fixtures/duplicate',
    scope: 'configure',
    input: z.strictObject({
      ...selectionShape,
      offset: z.array(z.number()).length(2).default([0, 0]).describe('Canvas pixels to the right and down'),
    }),
    output: z.strictObject({ fixtures: z.array(named) }),
    resource: 'rig.fixtures',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'check_patch',
    description:
      'Lists all the fixtures that one would collide with at an address, and finds the next address that holds it.',
    method: 'GET',
    route: '/fixtures/:id/patch-check',
    scope: 'read',
    input: patchSchema.extend({ id }),
    output: z.strictObject({
      clashes: z.array(named),
      free: patchSchema.describe('The address asked for, or else the first after it that is free'),
    }),
    resource: 'rig',
  }),
];
