import { z } from 'zod';
import { contentPathSchema, MAX_SHADERS, MAX_SOURCE_LENGTH } from '../content/schema.ts';
import { showSchema } from '../show/schema.ts';

export const MAX_SHOWS = 1000;

// 60 characters stay under the 255 bytes of a file name, whatever they are.
export const showNameSchema = z
  .string()
  .trim()
  .normalize()
  .min(1)
  .max(60)
  .refine((name) => !/[\p{Cc}\p{Cs}\p{Cn}]/u.test(name), 'holds a character that file systems refuse')
  .refine((name) => !/^\.\.?$/.test(name), 'cannot be part of a URL');

const glsl = z.string().max(MAX_SOURCE_LENGTH);

/** An exported show, less its format version. It carries the user's own shaders that it needs. */
export const showFileSchema = showSchema.extend({
  name: showNameSchema.optional(),
  shaders: z
    .array(z.strictObject({ name: contentPathSchema, source: glsl, vertex: glsl.optional() }))
    .max(MAX_SHADERS)
    .default([]),
});
export type ShowFile = z.infer<typeof showFileSchema>;
