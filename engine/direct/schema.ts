import { z } from 'zod';
import { curveSchema, fadeSecondsSchema } from '../cues/schema.ts';
import { attributeSchema } from '../fixture-types/schema.ts';
import { levelSchema } from '../looks/schema.ts';
import { colorSchema } from '../palettes/schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const MAX_SCENES = 5000;
export const MAX_SETTINGS = 100_000;
export const MAX_OVERRIDES = 65_536;
export const OVERRIDE_PRIORITY = 100;
export const DEFAULT_PRIORITY = 50;

export const dmxValueSchema = z.int().min(0).max(255);

export const selectorSchema = z.strictObject({
  fixture: nameSchema.optional().describe("A fixture's id or name"),
  group: nameSchema.optional().describe("A group's id or name"),
  tag: nameSchema.optional(),
});
export type Selector = z.infer<typeof selectorSchema>;

const targetSchema = selectorSchema.extend({
  id: idSchema.optional().describe('Finds the fixture or group after a rename. On other rigs the name does'),
});
export type Target = z.infer<typeof targetSchema>;

const levelNameSchema = attributeSchema.exclude(['other']);
export const attributeNameSchema = z.enum(['color', 'channels', ...levelNameSchema.options]);
export type AttributeName = z.infer<typeof attributeNameSchema>;

const levels = Object.fromEntries(levelNameSchema.options.map((name) => [name, levelSchema]));

export const attributesSchema = z
  .strictObject({
    color: colorSchema.describe("A CSS colour, finished like the canvas's: gamma, white and cap"),
    ...(levels as Record<z.infer<typeof levelNameSchema>, typeof levelSchema>),
    channels: z
      .array(z.strictObject({ name: nameSchema, value: dmxValueSchema }))
      .max(512)
      .describe("DMX values by the names of the fixture type's channels"),
  })
  .partial()
  .describe("Levels from 0 to 1 over each attribute's whole range");
export type Attributes = z.infer<typeof attributesSchema>;

/** Later settings beat earlier ones. */
export const settingSchema = targetSchema.extend({ attributes: attributesSchema });
export type Setting = z.infer<typeof settingSchema>;

export const sceneSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  priority: z
    .int()
    .min(0)
    .max(OVERRIDE_PRIORITY - 1)
    .describe('The highest wins each channel; among equals, the one recalled last'),
  fadeSeconds: fadeSecondsSchema,
  curve: curveSchema,
  settings: z.array(settingSchema).max(MAX_SETTINGS),
});
export type Scene = z.infer<typeof sceneSchema>;

export const channelAddressSchema = z.strictObject({
  output: idSchema.describe('The id of a DMX output'),
  universe: z.int().min(0).max(63999).optional().describe('As on the wire. DDP has none'),
  channel: z.int().min(1).describe('From 1. Only in DDP may it exceed 512'),
});

export const overrideSchema = channelAddressSchema.extend({ value: dmxValueSchema });
export type Override = z.infer<typeof overrideSchema>;

/** Null stands for each scene's own time. */
const givenFadeSchema = fadeSecondsSchema.nullable();

export const sceneRecallSchema = z.strictObject({ ids: z.array(idSchema), fadeSeconds: givenFadeSchema });
export type SceneRecall = z.infer<typeof sceneRecallSchema>;

/** What takes channels away from the canvas. Like the deck, it holds the targets of fades. Lists are oldest first. */
export const directSchema = z.strictObject({
  scenes: z.array(z.strictObject({ id: idSchema, byCue: z.boolean(), fadeSeconds: givenFadeSchema })),
  manual: z.array(settingSchema.extend({ fadeSeconds: fadeSecondsSchema })),
  overrides: z.array(overrideSchema),
  /** For whatever the latest change let go of. */
  releaseSeconds: givenFadeSchema,
});
export type Direct = z.infer<typeof directSchema>;

export const BLANK_DIRECT: Direct = { scenes: [], manual: [], overrides: [], releaseSeconds: null };
