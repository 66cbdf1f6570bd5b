import { z } from 'zod';
import { outputSchema } from '../rig/output-schema.ts';

export const importedOutputSchema = outputSchema.extend({
  created: z.boolean().describe('Otherwise the rig had it already'),
  hostInFile: z.string().optional().describe('Where the file sends it. Only `host` is sent to'),
});
export type ImportedOutput = z.infer<typeof importedOutputSchema>;
