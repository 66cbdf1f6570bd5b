import { z } from 'zod';
import { testPatternSchema } from '../../engine/commissioning/schema.ts';
import { channelReadingSchema, channelSourceSchema } from '../../engine/commissioning/universe-schema.ts';
import { channelAddressSchema } from '../../engine/direct/schema.ts';
import { defineOperation } from './operation.ts';

const testViewSchema = z.object({
  test: testPatternSchema.extend({ remainingSeconds: z.number(), legend: z.string() }).nullable(),
});

export const commissioningOperations = [
  defineOperation({
    name: 'set_test_pattern',
    toolset: 'setup',
    description:
      'Lights a test on the real rig, in place of the running one, until it times out or pattern is "off". It ' +
      'covers a fixture, group, tag or output, by default everything: identify pulses it or one pixel, walk ' +
      'moves one lit pixel along the wire, solid fills it, color-order checks RGB order, universes gives each ' +
      'its own colour. See it with get_preview_image and view "rig".',
    method: 'POST',
    route: '/live/test-pattern',
    scope: 'control',
    input: testPatternSchema.extend({ pattern: z.enum([...testPatternSchema.shape.pattern.options, 'off']) }),
    output: testViewSchema,
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'get_test_pattern',
    description: 'Reads the running test pattern, its time left and, in a walk, the pixel that is lit now.',
    method: 'GET',
    route: '/live/test-pattern',
    scope: 'read',
    input: z.strictObject({}),
    output: testViewSchema.extend({ lit: z.object({ fixture: z.string(), pixel: z.int() }).optional() }),
    resource: 'live',
  }),
  defineOperation({
    name: 'read_universe',
    toolset: 'setup',
    description:
      "A universe's 512 values as last sent, with each channel's fixture and winning source. It works without " +
      'a destination too. The answer is long: use compact, or from and count.',
    method: 'GET',
    route: '/dmx-outputs/:output/universe',
    scope: 'read',
    input: channelAddressSchema.omit({ channel: true }).extend({
      from: channelAddressSchema.shape.channel.default(1).describe('The first channel'),
      count: z.int().min(1).max(512).default(512),
      compact: z.boolean().default(false).describe('Give ranges of channels in place of each'),
    }),
    output: z.object({
      values: z.array(z.int()),
      channels: z.array(channelReadingSchema).optional(),
      ranges: z
        .array(channelSourceSchema.extend({ from: z.int(), to: z.int(), fixture: z.string().optional() }))
        .optional(),
      limitedBy: z
        .array(z.string())
        .describe("The power budgets that are dimming some of this output's fixtures"),
    }),
  }),
];
