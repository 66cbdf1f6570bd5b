import { z } from 'zod';

/** As a Map, in which a key such as `__proto__` is like any other. */
function mapOf<Value extends z.ZodType>(value: Value) {
  const entries = (raw: unknown) => (typeof raw === 'object' && raw ? new Map(Object.entries(raw)) : raw);
  return z.preprocess(entries, z.map(z.string(), value)).default(() => new Map());
}

const text = z.string().optional();
const texts = z.array(z.string()).optional();
const dmxValue = z.number().min(0);

const capabilitySchema = z.object({
  dmxRange: z.tuple([dmxValue, dmxValue]).optional(),
  type: z.string(),
  color: text,
  comment: text,
  effectName: text,
  shutterEffect: text,
  speed: text,
  brightness: text,
  brightnessStart: text,
  brightnessEnd: text,
  openPercent: text,
  openPercentStart: text,
  openPercentEnd: text,
  frostIntensity: text,
  colorTemperature: text,
  wheel: z.union([z.string(), z.array(z.string())]).optional(),
  slotNumber: z.number().optional(),
  switchChannels: mapOf(z.string().nullable()),
});
export type OflCapability = z.infer<typeof capabilitySchema>;

const channelSchema = z.object({
  name: text,
  fineChannelAliases: z.array(z.string()).max(3).default([]),
  dmxValueResolution: z.enum(['8bit', '16bit', '24bit']).optional(),
  defaultValue: z.union([dmxValue, z.string().regex(/^[\d.]+%$/)]).optional(),
  capability: capabilitySchema.optional(),
  capabilities: z.array(capabilitySchema).optional(),
});
export type OflChannel = z.infer<typeof channelSchema>;

const count = z.int().min(1);
const constraintsSchema = z.object({ x: texts, y: texts, z: texts, name: texts });
export type OflConstraints = z.infer<typeof constraintsSchema>;

const matrixSchema = z.object({
  pixelCount: z.tuple([count, count, count]).optional(),
  pixelKeys: z.array(z.array(z.array(z.string().max(64).nullable()))).optional(),
  pixelGroups: mapOf(z.union([z.literal('all'), z.array(z.string()), constraintsSchema])),
});
export type OflMatrix = z.infer<typeof matrixSchema>;

const insertSchema = z.object({
  repeatFor: z.union([z.string().regex(/^eachPixel(ABC|Group|[XYZ]{3})$/), z.array(z.string())]),
  channelOrder: z.enum(['perPixel', 'perChannel']),
  templateChannels: z.array(z.string().nullable()),
});
export type OflInsert = z.infer<typeof insertSchema>;

/** The part of an Open Fixture Library file that matters for driving the fixture. */
export const oflSchema = z.object({
  name: z.string(),
  manufacturerKey: text,
  fixtureKey: text,
  categories: texts,
  physical: z.object({ dimensions: z.array(z.number()).optional() }).optional(),
  matrix: matrixSchema.optional(),
  wheels: mapOf(z.object({ slots: z.array(z.object({ type: z.string() })) })),
  availableChannels: mapOf(channelSchema),
  templateChannels: mapOf(channelSchema),
  modes: z.array(
    z.object({ name: z.string(), channels: z.array(z.union([z.string(), z.null(), insertSchema])) }),
  ),
});
export type Ofl = z.infer<typeof oflSchema>;
