import { z } from 'zod';
import { fadeSecondsSchema } from '../../engine/cues/schema.ts';
import {
  attributeNameSchema,
  attributesSchema,
  channelAddressSchema,
  dmxValueSchema,
  MAX_OVERRIDES,
  overrideSchema,
  selectorSchema,
  settingSchema,
} from '../../engine/direct/schema.ts';
import { warningsSchema } from './cues.ts';
import { defineOperation } from './operation.ts';

const universeInput = channelAddressSchema.omit({ channel: true });
const { channel } = channelAddressSchema.shape;

export const directOperations = [
  defineOperation({
    name: 'get_direct_control',
    description:
      'Reads everything that takes channels away from the canvas: active scenes, attributes set by hand and ' +
      'channel overrides. Call it when a fixture does not follow the picture.',
    method: 'GET',
    route: '/live/direct',
    scope: 'read',
    input: z.strictObject({}),
    output: z.object({
      scenes: z
        .array(z.object({ id: z.string(), name: z.string(), priority: z.int(), byCue: z.boolean() }))
        .describe('The strongest last'),
      attributes: z.array(settingSchema),
      overrides: z.array(overrideSchema),
    }),
    resource: 'live',
  }),
  defineOperation({
    name: 'set_attributes',
    description:
      'Sets attributes such as pan, tilt, zoom, intensity or color on one fixture, group or tag. They beat the ' +
      'canvas and every scene until release_attributes. record_scene stores them.',
    method: 'POST',
    route: '/live/attributes',
    scope: 'control',
    input: selectorSchema.extend({ attributes: attributesSchema, fadeSeconds: fadeSecondsSchema.default(0) }),
    output: z.object({ fixtures: z.int().describe('How many were chosen'), warnings: warningsSchema }),
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'release_attributes',
    description:
      'Hands attributes from set_attributes back to scenes and the canvas: all of them, or only those of a ' +
      'fixture, group or tag, or only those named.',
    method: 'POST',
    route: '/live/attributes/release',
    scope: 'control',
    input: selectorSchema.extend({
      attributes: z.array(attributeNameSchema).optional(),
      fadeSeconds: fadeSecondsSchema.default(0),
    }),
    output: z.object({ remaining: z.int().describe('How many settings are still held') }),
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'set_channel_overrides',
    description:
      'Holds DMX channels at raw values, at priority 100: above everything but blackout, brightness caps and ' +
      'power budgets. They stay, also after a restart, until release_channel_overrides.',
    method: 'POST',
    route: '/live/overrides',
    scope: 'control',
    input: universeInput.extend({
      channels: z
        .array(z.strictObject({ channel, value: dmxValueSchema }))
        .min(1)
        .max(MAX_OVERRIDES),
    }),
    output: z.object({ overrides: z.int().describe('How many are held in all') }),
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'release_channel_overrides',
    description:
      'Releases channel overrides: all of them, or those of an output, a universe or some channels.',
    method: 'POST',
    route: '/live/overrides/release',
    scope: 'control',
    input: universeInput.extend({ channels: z.array(channel).max(MAX_OVERRIDES) }).partial(),
    output: z.object({ released: z.int(), overrides: z.int().describe('How many are still held') }),
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
];
