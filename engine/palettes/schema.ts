import { z } from 'zod';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const DEFAULT_PALETTE_ID = 'rainbow';
export const PALETTE_SIZE = { min: 2, max: 20 };

export const colorSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(100)
  .describe('A CSS colour, such as "#ff8000" or "teal".');
export const colorsSchema = z.array(colorSchema).min(PALETTE_SIZE.min).max(PALETTE_SIZE.max);

export const paletteSchema = z.strictObject({ id: idSchema, name: nameSchema, colors: colorsSchema });
export type Palette = z.infer<typeof paletteSchema>;

export const paletteChoiceSchema = z
  .union([idSchema, colorsSchema])
  .describe("A palette's id, or 2 to 20 CSS colours that belong to this look alone.");
export type PaletteChoice = z.infer<typeof paletteChoiceSchema>;

export const colorSchemeSchema = z.enum(['analogous', 'complementary', 'triadic', 'monochrome', 'gradient']);
export type ColorScheme = z.infer<typeof colorSchemeSchema>;
