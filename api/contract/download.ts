import { z } from 'zod';

const fileShape = { name: z.string().describe('A name for the file'), mediaType: z.string() };

export const textFileSchema = z.strictObject({ ...fileShape, text: z.string() });

export const storedFileSchema = z.strictObject({
  ...fileShape,
  bytes: z.int(),
  path: z.string().describe("Where it is on the engine's machine"),
});

/** The result of an operation that has a `download` route. */
export type Download = z.infer<typeof textFileSchema> | z.infer<typeof storedFileSchema>;
