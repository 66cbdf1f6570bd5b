import { z } from 'zod';
import { MAX_LAYOUT_POINTS, plainPointsSchema, pointListSchema } from './points-schema.ts';

const MAX_CORNERS = 10_000;
const MAX_PANELS = 100_000;

const count = z.int().min(1).max(MAX_LAYOUT_POINTS);
const place = z.array(z.number().min(0).max(1)).length(2);
const degrees = z.number().min(-360).max(360);

const gridShape = {
  columns: count,
  rows: count,
  wiring: z.enum(['rows', 'serpentine', 'columns', 'serpentine-columns']).default('rows'),
  start: z.enum(['top-left', 'top-right', 'bottom-left', 'bottom-right']).default('top-left'),
};

const gridSchema = z.strictObject(gridShape);
export type Grid = z.infer<typeof gridSchema>;

/** The layouts that a few numbers describe. */
export const shapeLayoutSchemas = [
  z.strictObject({ kind: z.literal('grid'), ...gridShape }).describe('Each LED at the centre of its cell'),
  z
    .strictObject({
      kind: z.literal('panels'),
      ...gridShape,
      panel: gridSchema,
      rotations: z
        .array(z.literal([0, 90, 180, 270]))
        .min(1)
        .max(MAX_PANELS)
        .optional()
        .describe('Clockwise, for each panel in wire order. A short list repeats'),
    })
    .describe('A grid of equal panels'),
  z
    .strictObject({ kind: z.literal('strip'), count, from: place.optional(), to: place.optional() })
    .describe('from and to are its first and last LED; by default left to right'),
  z.strictObject({
    kind: z.literal('polyline'),
    count,
    corners: z.array(place).min(2).max(MAX_CORNERS),
    closed: z.boolean().optional(),
  }),
  z
    .strictObject({ kind: z.literal('arc'), count, startAngle: degrees.default(0), sweep: degrees })
    .describe('Degrees clockwise from the top'),
  z.strictObject({
    kind: z.literal('ring'),
    count,
    startAngle: degrees.default(0),
    counterclockwise: z.boolean().optional(),
  }),
] as const;

/** A point list as replies give it. */
export const plainPointsLayoutSchema = z.strictObject({
  kind: z.literal('points'),
  points: plainPointsSchema,
  projection: z.enum(['front', 'top', 'side', 'cylinder', 'sphere']).optional().describe('For 3D points'),
  fit: z.enum(['stretch', 'contain']).optional().describe('Scales points in any unit to the region'),
});

export const pointsLayoutSchema = plainPointsLayoutSchema
  .extend({ points: pointListSchema })
  .superRefine(({ points: { dimensions, coordinates }, projection, fit }, context) => {
    if (projection && projection !== 'front' && dimensions === 2) {
      context.addIssue({ code: 'custom', path: ['projection'], message: 'It needs points [x, y, z]' });
    }
    const outside = fit ? -1 : coordinates.findIndex((value) => value < 0 || value > 1);
    if (outside < 0) return;
    const message = 'Expected coordinates from 0 to 1; for other units set fit to "contain" or "stretch"';
    context.addIssue({ code: 'custom', path: ['points', Math.floor(outside / dimensions)], message });
  });
export type PointsLayout = z.infer<typeof pointsLayoutSchema>;

export const layoutSchema = z.discriminatedUnion('kind', [...shapeLayoutSchemas, pointsLayoutSchema]);
export type Layout = z.infer<typeof layoutSchema>;

const offset = z.number().min(-100).max(100).default(0);
const extent = z.number().min(0).max(100).default(1);

export const regionSchema = z
  .strictObject({
    x: offset,
    y: offset,
    width: extent,
    height: extent,
    rotation: degrees.optional().describe('Degrees clockwise about its centre'),
    flipX: z.boolean().optional(),
    flipY: z.boolean().optional(),
  })
  .describe('The rectangle that the layout fills, from its top left corner. By default the whole canvas');
export type Region = z.infer<typeof regionSchema>;

export const samplingSchema = z
  .enum(['point', 'area'])
  .describe('With area, each LED averages the canvas around it, so thin lines do not shimmer');
