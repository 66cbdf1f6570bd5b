import { z } from 'zod';
import { defineOperation } from './operation.ts';

export const MAX_BATCH_WRITES = 5000;

const stepSchema = z.strictObject({
  operation: z.string().max(100).describe('The name of a write, such as record_cue'),
  input: z.record(z.string(), z.unknown()).default({}),
  ifMatch: z.string().max(200).optional().describe('An ETag, checked against the state before the batch'),
});
export type BatchStep = z.infer<typeof stepSchema>;

export const batchOperation = defineOperation({
  name: 'batch',
  toolset: 'setup',
  description:
    'Applies many writes in order, all or none, as one undo step. Each needs its own scope. In an input, ' +
    '{"$ref": "0.id"} stands for the field id of the first write\'s result. An error names the write by its ' +
    'index. Try it with dryRun first.',
  method: 'POST',
  route: '/batch',
  scope: 'configure',
  input: z.strictObject({
    operations: z.array(stepSchema).min(1).max(MAX_BATCH_WRITES),
    amend: z.boolean().optional().describe('Join the last undo step'),
  }),
  output: z.object({ results: z.array(z.unknown()).describe('The result of each write, in order') }),
  destructive: true,
  idempotent: false,
});
