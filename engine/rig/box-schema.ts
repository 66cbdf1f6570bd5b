import { z } from 'zod';

export const boxSchema = z
  .strictObject({
    x: z.number(),
    y: z.number(),
    width: z.number().min(0),
    height: z.number().min(0),
    rotation: z.number().default(0).describe('Degrees clockwise about its centre'),
    flipX: z.boolean().default(false),
    flipY: z.boolean().default(false),
  })
  .describe("Where a fixture's region lies, in canvas pixels, from its top left corner before it is turned");
export type Box = z.infer<typeof boxSchema>;
