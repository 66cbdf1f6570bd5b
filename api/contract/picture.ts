import { z } from 'zod';

export const MAX_PICTURE_WIDTH = 1920;

export const pictureWidthSchema = z
  .int()
  .min(1)
  .max(MAX_PICTURE_WIDTH)
  .optional()
  .describe('In pixels. By default the canvas width, with small canvases enlarged and large ones reduced');

export const pictureSchema = z.object({ png: z.custom<Uint8Array>() });
