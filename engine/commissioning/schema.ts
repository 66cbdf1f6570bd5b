import { z } from 'zod';
import { selectorSchema } from '../direct/schema.ts';
import { levelSchema } from '../looks/schema.ts';
import { colorSchema } from '../palettes/schema.ts';
import { idSchema } from '../show/text-schema.ts';

export const testPatternSchema = selectorSchema.extend({
  pattern: z.enum(['identify', 'walk', 'solid', 'color-order', 'universes']),
  output: idSchema.optional().describe("A DMX output's id: only what is patched to it"),
  pixel: z
    .int()
    .min(1)
    .optional()
    .describe('From 1 in wire order: the one to identify, or where a walk begins'),
  color: colorSchema.default('white').describe('For identify, walk and solid'),
  brightness: levelSchema.default(0.25).describe('The share of full output, and so of full current'),
  pixelsPerSecond: z.number().min(0.1).max(1000).default(4).describe('For walk'),
  timeoutSeconds: z.number().min(0.1).max(3600).default(60),
});
export type TestPattern = z.infer<typeof testPatternSchema>;

export interface RunningTest extends TestPattern {
  startedAt: number;
  /** Who started it, and so may end it while a show runs. */
  owner?: string;
}
