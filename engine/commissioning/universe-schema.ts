import { z } from 'zod';

export const channelSourceSchema = z.strictObject({
  source: z.enum([
    'blackout',
    'override',
    'test',
    'modulation',
    'timeline',
    'manual',
    'chase',
    'scene',
    'canvas',
    'rest',
    'unpatched',
  ]),
  scene: z.string().optional().describe("The winning scene's name"),
  priority: z.int().optional(),
  fading: z.literal(true).optional().describe('The value is still on its way to this source'),
});
export type ChannelSource = z.infer<typeof channelSourceSchema>;

export const channelReadingSchema = channelSourceSchema.extend({
  channel: z.int(),
  fixture: z.string().optional().describe("The owner's name"),
  pixel: z.int().optional(),
  attribute: z.string().optional(),
});
export type ChannelReading = z.infer<typeof channelReadingSchema>;
