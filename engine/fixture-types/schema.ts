import { z } from 'zod';
import { nameSchema } from '../show/text-schema.ts';

/** Some pixel panels span several universes. */
export const MAX_MODE_CHANNELS = 16_384;
export const MAX_MODES = 500;
export const MAX_STORED_TYPES = 30_000;

/** LEDs of one colour: more is brighter. */
// prettier-ignore
export const ADDITIVE_ATTRIBUTES = [
  'red', 'green', 'blue', 'white', 'warmWhite', 'coolWhite', 'amber', 'lime', 'uv', 'indigo', 'cyanLed',
] as const;
/** Filters in front of a lamp: 0 is clear. */
export const SUBTRACTIVE_ATTRIBUTES = ['cyan', 'magenta', 'yellow'] as const;

// prettier-ignore
export const attributeSchema = z.enum([
  'intensity', ...ADDITIVE_ATTRIBUTES, ...SUBTRACTIVE_ATTRIBUTES, 'hue', 'saturation', 'colorTemperature',
  'colorWheel', 'shutter', 'pan', 'tilt', 'zoom', 'focus', 'iris', 'frost', 'gobo', 'prism', 'speed', 'other',
]);
export type Attribute = z.infer<typeof attributeSchema>;

const dmxValue = z.int().min(0).max(255);

export const channelSchema = z.strictObject({
  name: nameSchema,
  attribute: attributeSchema,
  byte: z
    .enum(['coarse', 'fine'])
    .describe('A fine channel is the low byte of a coarse one with the same attribute and emitter'),
  emitter: z.int().min(0).optional().describe("An index into the mode's emitters. A master channel has none"),
  rest: dmxValue.describe('Sent while nothing drives the channel: the value that lets the fixture light'),
  closed: dmxValue
    .optional()
    .describe('Sent in a blackout and at dimmer 0: for the shutter of a light that has no dimmer or colours'),
  range: z
    .tuple([dmxValue, dmxValue])
    .optional()
    .describe('The values for level 0 and level 1, where not 0 and 255, as on a dimmer that also strobes'),
});
export type Channel = z.infer<typeof channelSchema>;

const share = z.number().min(0).max(1);

export const emitterSchema = z
  .strictObject({ name: nameSchema.optional(), x: share, y: share })
  .describe('A head or cell with a colour of its own. x and y run 0 to 1 from the top left of the fixture');
export type Emitter = z.infer<typeof emitterSchema>;

export const modeSchema = z.strictObject({
  name: nameSchema,
  channels: z.array(channelSchema).min(1).max(MAX_MODE_CHANNELS).describe('In DMX order'),
  emitters: z.array(emitterSchema).min(1).max(MAX_MODE_CHANNELS),
});
export type Mode = z.infer<typeof modeSchema>;

export const typeIdSchema = z.string().min(1).max(200).describe('Such as generic/rgb-pixel');

const metres = z.number().positive().max(1000);

export const fixtureTypeSchema = z.strictObject({
  id: typeIdSchema,
  manufacturer: nameSchema,
  name: nameSchema,
  category: nameSchema.optional().describe('Such as Moving Head. Searches read it'),
  pixel: z.boolean().describe("The mode's channels are one LED's, and repeat for each point of the layout"),
  size: z.strictObject({ width: metres, height: metres }).optional().describe('In metres, from the front'),
  modes: z.array(modeSchema).min(1).max(MAX_MODES).describe('The first is the default'),
});
export type FixtureType = z.infer<typeof fixtureTypeSchema>;

/** A rig keeps its own copy of each type that it uses, so it compiles alone and can move between machines. */
export const carriedTypesSchema = z.array(fixtureTypeSchema).max(MAX_STORED_TYPES);

const channelDraftSchema = channelSchema.extend({
  name: nameSchema.optional().describe('By default the attribute'),
  byte: channelSchema.shape.byte.optional(),
  rest: dmxValue
    .optional()
    .describe(
      'Sent while nothing drives it. By default 255 for intensity, 128 for pan, tilt and zoom, else 0',
    ),
});
export type ChannelDraft = z.infer<typeof channelDraftSchema>;

const modeDraftSchema = modeSchema.extend({
  channels: z.array(channelDraftSchema).min(1).max(MAX_MODE_CHANNELS).describe('In DMX order'),
  emitters: modeSchema.shape.emitters
    .optional()
    .describe('By default in a row, as many as the channels name'),
});
export type ModeDraft = z.infer<typeof modeDraftSchema>;

/** A type as people and profiles write it, with the obvious left out. */
export const typeDraftSchema = fixtureTypeSchema.omit({ id: true }).extend({
  pixel: fixtureTypeSchema.shape.pixel.optional(),
  modes: z.array(modeDraftSchema).min(1).max(MAX_MODES).describe('The first is the default'),
});
export type TypeDraft = z.infer<typeof typeDraftSchema>;

export const typeSummarySchema = fixtureTypeSchema.omit({ size: true }).extend({
  modes: z.array(
    z.strictObject({
      name: z.string(),
      footprint: z.int().describe('Channels; of one LED in a pixel type'),
      emitters: z.int(),
    }),
  ),
});
export type TypeSummary = z.infer<typeof typeSummarySchema>;

/** A type in the library. Only its summary is read at start, so thousands cost little time or memory. */
export const packedTypeSchema = typeSummarySchema.extend({ digest: z.string(), packed: z.string() });
export type PackedType = z.infer<typeof packedTypeSchema>;

export const typeLibrarySchema = z.strictObject({ types: z.array(packedTypeSchema).max(MAX_STORED_TYPES) });
/** The user's own and imported types. */
export type TypeLibrary = z.infer<typeof typeLibrarySchema>;

export const BLANK_TYPE_LIBRARY: TypeLibrary = { types: [] };
