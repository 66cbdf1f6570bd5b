import { z } from 'zod';

export const MAX_PICTURE_WIDTH = 1920;
/** The longest that one request waits for the output to settle. */
export const MAX_WAIT_SECONDS = 3;
export const MAX_SPAN_SECONDS = 5;

export const pictureWidthSchema = z
  .int()
  .min(1)
  .max(MAX_PICTURE_WIDTH)
  .optional()
  .describe('In pixels. By default the canvas width, with small canvases enlarged and large ones reduced');

export const pictureSchema = z.object({ png: z.custom<Uint8Array>() });

/** Spread into the input of a preview. */
export const previewInput = {
  width: pictureWidthSchema,
  frames: z
    .int()
    .min(1)
    .max(16)
    .default(1)
    .describe('Above 1: a contact sheet of that many moments, in reading order, to judge motion'),
  spanSeconds: z
    .number()
    .min(0)
    .max(MAX_SPAN_SECONDS)
    .optional()
    .describe('The time that a sheet covers (default 2), and over which flashes are counted; 0 counts none'),
};
export type PreviewInput = z.infer<z.ZodObject<typeof previewInput>>;

export const previewSchema = pictureSchema.extend({
  meanBrightness: z.number().describe("0 to 1: the mean of each pixel's strongest channel"),
  mainColors: z.array(z.object({ color: z.string(), share: z.number() })).describe('The commonest first'),
  blackShare: z.number().describe('Of the pixels, those too dark to light an LED'),
  clippedShare: z
    .number()
    .describe('Of the pixels, those with a channel at its maximum, as pure colours have'),
  flashesPerSecond: z
    .number()
    .optional()
    .describe('In the worst second, over a quarter of the picture or more. Above 3 can cause seizures'),
  frameSeconds: z.array(z.number()).optional().describe('The moments of a contact sheet, from its first'),
});
export type Preview = z.infer<typeof previewSchema>;
