import { z } from 'zod';

export const unmappedSchema = z.strictObject({
  item: z.string().describe('A file, a fixture, a row or a mode'),
  reason: z.string(),
});
export type Unmapped = z.infer<typeof unmappedSchema>;

export const TYPE_EXTENSIONS = ['json', 'qxf', 'gdtf'];

/** Hidden files, and what macOS adds to a zip. */
export const isClutter = (path: string): boolean => /(^|\/)(\.[^./]|__MACOSX\/)/.test(path);

export const MAX_IMPORT_SECONDS = 120;
