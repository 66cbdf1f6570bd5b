import { z } from 'zod';
import { carriedTypesSchema } from '../fixture-types/schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';
import { outputSchema } from './output-schema.ts';

export const MAX_CANVAS_SIDE = 8192;
export const MAX_CANVAS_PIXELS = 8192 * 4320;
export const MAX_OUTPUTS = 2000;
export const MAX_FIXTURES = 100_000;
export const MAX_LAYOUT_POINTS = 4_000_000;
/** The last byte of a DDP frame that a fixture may use. */
export const MAX_ADDRESS = 100_000_000;

const canvasSide = z.int().min(1).max(MAX_CANVAS_SIDE);

export const canvasSchema = z.strictObject({
  width: canvasSide.describe('Pixels'),
  height: canvasSide.describe('Pixels'),
  fps: z.number().min(1).max(240).describe('Frames sent per second; DMX gateways take 44 at most'),
});
export type Canvas = z.infer<typeof canvasSchema>;

const gridSide = z.int().min(1).max(MAX_LAYOUT_POINTS);

export const gridLayoutSchema = z
  .strictObject({
    kind: z.literal('grid'),
    columns: gridSide,
    rows: gridSide,
    wiring: z
      .enum(['rows', 'serpentine'])
      .default('rows')
      .describe('With rows, all rows run the same way; with serpentine, every second row runs back'),
    start: z
      .enum(['top-left', 'top-right', 'bottom-left', 'bottom-right'])
      .default('top-left')
      .describe('The corner of the first LED, seen from the front'),
  })
  .describe('Fills the canvas, with each LED at the centre of its cell');
export type GridLayout = z.infer<typeof gridLayoutSchema>;

const isCoordinate = (value: unknown) => typeof value === 'number' && value >= 0 && value <= 1;
const isPoint = (value: unknown) => Array.isArray(value) && value.length === 2 && value.every(isCoordinate);

// Checked in place below: z.tuple would copy each point, into several times the memory.
const pointSchema: z.ZodType<[number, number]> = z
  .any()
  .meta({ type: 'array', minItems: 2, maxItems: 2, items: { type: 'number', minimum: 0, maximum: 1 } });

export const pointsLayoutSchema = z.strictObject({
  kind: z.literal('points'),
  points: z
    .array(pointSchema)
    .min(1)
    .max(MAX_LAYOUT_POINTS)
    .superRefine((points, context) => {
      const index = points.findIndex((point) => !isPoint(point));
      const message = 'Expected [x, y] with both from 0 to 1; divide pixels by the canvas size';
      if (index >= 0) context.addIssue({ code: 'custom', path: [index], message });
    })
    .describe('[x, y] of each LED in wire order, 0 to 1 from the top left of the canvas'),
});

export const layoutSchema = z.discriminatedUnion('kind', [gridLayoutSchema, pointsLayoutSchema]);
export type Layout = z.infer<typeof layoutSchema>;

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

export const fixtureTypeSchema = z.enum(['generic/rgb-pixel', 'generic/rgbw-pixel']);
export type FixtureTypeId = z.infer<typeof fixtureTypeSchema>;

export const DEFAULT_GAMMA = 2.2;

export const fixtureSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  type: fixtureTypeSchema.describe('Repeated once per point of the layout'),
  layout: layoutSchema,
  gamma: z.number().min(0.1).max(10).describe('1 sends canvas values unchanged'),
  patch: patchSchema.optional().describe('Without one, the fixture is sent nowhere'),
});
export type Fixture = z.infer<typeof fixtureSchema>;

export const rigSchema = z.strictObject({
  canvas: canvasSchema,
  outputs: z.array(outputSchema).max(MAX_OUTPUTS),
  fixtures: z.array(fixtureSchema).max(MAX_FIXTURES),
  fixtureTypes: carriedTypesSchema,
});
/** Never changed in place: an edit makes a new rig that shares the untouched parts. */
export type Rig = z.infer<typeof rigSchema>;

export const BLANK_RIG: Rig = {
  canvas: { width: 512, height: 288, fps: 44 },
  outputs: [],
  fixtures: [],
  fixtureTypes: [],
};
