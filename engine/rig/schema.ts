import { z } from 'zod';
import { carriedTypesSchema, typeIdSchema } from '../fixture-types/schema.ts';
import { powerBudgetsSchema } from '../power/schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';
import { MAX_VIDEO_PRESETS, videoOutputsSchema, videoPresetSchema } from '../video-outputs/schema.ts';
import { layoutSchema, regionSchema, samplingSchema } from './layout-schema.ts';
import { outputSchema } from './output-schema.ts';
import { MAX_LAYOUT_POINTS } from './points-schema.ts';

export const MAX_CANVAS_SIDE = 8192;
export const MAX_CANVAS_PIXELS = 8192 * 4320;
export const MAX_OUTPUTS = 2000;
export const MAX_FIXTURES = 100_000;
export const MAX_GROUPS = 10_000;
const MAX_TAGS = 32;
/** The last byte of a DDP frame that a fixture may use. */
export const MAX_ADDRESS = 100_000_000;

const canvasSide = z.int().min(1).max(MAX_CANVAS_SIDE);

export const canvasSchema = z.strictObject({
  width: canvasSide.describe('Pixels'),
  height: canvasSide.describe('Pixels'),
  fps: z.number().min(1).max(240).describe('Frames sent per second; DMX gateways take 44 at most'),
});
export type Canvas = z.infer<typeof canvasSchema>;

export const patchSchema = z.strictObject({
  output: idSchema.describe('The id of a DMX output'),
  universe: z
    .int()
    .min(0)
    .max(63999)
    .optional()
    .describe('As on the wire: from 0 in Art-Net, from 1 in sACN. DDP has none'),
  address: z
    .int()
    .min(1)
    .max(MAX_ADDRESS)
    .default(1)
    .describe('The first channel, from 1. Only in DDP may it exceed 512'),
});
export type Patch = z.infer<typeof patchSchema>;

const level = z.number().min(0).max(1);
const tagSchema = z.string().trim().min(1).max(64);

export const fixtureSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  type: typeIdSchema,
  mode: nameSchema.optional().describe("By default the type's first"),
  layout: layoutSchema
    .optional()
    .describe('A pixel type repeats once per LED of it. Other types need none: it would move their emitters'),
  region: regionSchema.optional(),
  sampling: samplingSchema.optional(),
  dead: z
    .array(z.int().min(1))
    .max(MAX_LAYOUT_POINTS)
    .optional()
    .describe('Pixels, from 1 in wire order, that keep their address and stay dark'),
  tags: z.array(tagSchema).max(MAX_TAGS).optional(),
  order: z
    .string()
    .trim()
    .toUpperCase()
    .max(12)
    .optional()
    .describe("Colours on the wire, such as GRB, if not in the type's order"),
  gamma: z.number().min(0.1).max(10).optional().describe('By default 2.2 for LEDs; 1 sends values unchanged'),
  whiteBalance: z.array(level).min(3).max(4).optional().describe('Gains of red, green, blue and white'),
  maxBrightness: level.optional().describe('The share of full output that nothing exceeds'),
  whiteExtraction: level.optional().describe('How much white and amber LEDs take over. By default 1'),
  dither: z.boolean().optional().describe('Shows levels between two bytes by alternating them'),
  patch: patchSchema.optional().describe('Without one, the fixture is sent nowhere'),
});
export type Fixture = z.infer<typeof fixtureSchema>;

const fixtureIds = z.array(idSchema).max(MAX_FIXTURES);

export const groupSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  fixtures: fixtureIds.describe('Fixture ids, in order'),
  region: regionSchema.optional().describe("Its fixtures' own regions lie inside this one"),
  sampling: samplingSchema.optional().describe('For its fixtures that set none'),
});
export type Group = z.infer<typeof groupSchema>;

/** Spread into an input. It selects all fixtures that any of its fields names. */
export const selectionShape = {
  fixtures: fixtureIds.optional().describe('Fixture ids'),
  group: idSchema.optional().describe('A group id'),
  tag: tagSchema.optional(),
};
export type Selection = z.infer<z.ZodObject<typeof selectionShape>>;

export const patchChangeSchema = z.strictObject({
  ...selectionShape,
  output: patchSchema.shape.output.nullable().describe('The id of a DMX output. null unpatches'),
  universe: patchSchema.shape.universe,
  address: patchSchema.shape.address
    .unwrap()
    .optional()
    .describe("The first fixture's. By default the first free"),
  gap: z.int().min(0).max(MAX_ADDRESS).optional().describe('Channels to leave after each fixture'),
  newUniverse: z.boolean().optional().describe('Each fixture starts a universe'),
});
export type PatchChange = z.infer<typeof patchChangeSchema>;

/** Where the emitters of a type, or of one of its modes, really are. */
export const geometrySchema = z.strictObject({
  type: typeIdSchema,
  mode: nameSchema.optional(),
  layout: layoutSchema,
});
export type Geometry = z.infer<typeof geometrySchema>;

export const rigSchema = z.strictObject({
  canvas: canvasSchema,
  outputs: z.array(outputSchema).max(MAX_OUTPUTS),
  fixtures: z.array(fixtureSchema).max(MAX_FIXTURES),
  groups: z.array(groupSchema).max(MAX_GROUPS).default([]),
  geometries: z.array(geometrySchema).default([]),
  fixtureTypes: carriedTypesSchema,
  powerBudgets: powerBudgetsSchema.default([]),
  videoOutputs: videoOutputsSchema.default([]),
  videoPresets: z.array(videoPresetSchema).max(MAX_VIDEO_PRESETS).default([]),
});
/** Never changed in place: an edit makes a new rig that shares the untouched parts. */
export type Rig = z.infer<typeof rigSchema>;

export const BLANK_RIG: Rig = {
  canvas: { width: 512, height: 288, fps: 44 },
  outputs: [],
  fixtures: [],
  groups: [],
  geometries: [],
  fixtureTypes: [],
  powerBudgets: [],
  videoOutputs: [],
  videoPresets: [],
};
