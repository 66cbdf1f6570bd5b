import { z } from 'zod';
import { errorCodeSchema } from '../error-schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';
import { formatSchema, renderedSchema } from './render-schema.ts';

export const MAX_MACROS = 1000;

export const jobSchema = z.strictObject({
  id: idSchema,
  kind: z.enum(['render', 'macro']),
  name: z.string().describe('What is rendered, or the name of the macro'),
  state: z.enum(['queued', 'running', 'done', 'failed', 'cancelled']),
  progress: z.number().describe('0 to 1'),
  by: z.string().describe('Who started it'),
  created: z.string(),
  ended: z.string().optional(),
  error: z.strictObject({ code: errorCodeSchema, detail: z.string(), hint: z.string() }).optional(),
  format: formatSchema.optional(),
  result: renderedSchema.optional().describe('Of a render that is done. get_job_file gives the file'),
});
export type Job = z.infer<typeof jobSchema>;

export const macroStepSchema = z.strictObject({
  operation: z.string().max(100).describe('The name of a write, such as go_cue'),
  input: z.record(z.string(), z.unknown()).default({}),
  waitSeconds: z.number().min(0).max(86_400).default(0).describe('A pause before it'),
});
export type MacroStep = z.infer<typeof macroStepSchema>;

/** A saved list of operations. */
export const macroSchema = z.strictObject({
  name: nameSchema.normalize(),
  steps: z.array(macroStepSchema).min(1).max(1000),
  /** Who saved it, and the scopes that they held then. */
  creator: z.strictObject({
    name: z.string(),
    surface: z.string(),
    scopes: z.array(z.string()),
    tokenId: z.string().optional(),
  }),
});
export type Macro = z.infer<typeof macroSchema>;

export const macrosSchema = z.strictObject({ macros: z.array(macroSchema).max(MAX_MACROS) });
export type Macros = z.infer<typeof macrosSchema>;
