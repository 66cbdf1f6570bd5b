import { z } from 'zod';
import { defineOperation } from './operation.ts';
import { allowLiveInput } from './timelines.ts';

const historySchema = z.object({
  undo: z.array(z.string()).describe('The writes that undo would take back, the next one first'),
  redo: z.array(z.string()).describe('The writes that redo would do again, the next one first'),
});

const step = {
  method: 'POST',
  scope: 'configure',
  input: z.strictObject({ allowLive: allowLiveInput }),
  output: z.object({ operation: z.string().describe('The write that was taken back or done again') }),
  resource: 'history',
  destructive: true,
  idempotent: false,
} as const;

export const historyOperations = [
  defineOperation({
    name: 'get_history',
    description: 'Lists the set-up writes that can be undone and redone, whoever made them.',
    method: 'GET',
    route: '/history',
    scope: 'read',
    input: z.strictObject({}),
    output: historySchema,
    resource: 'history',
  }),
  defineOperation({
    ...step,
    name: 'undo',
    description:
      'Takes back the last set-up write, whoever made it; a batch counts as one. Live controls such as dimmer ' +
      "and go_cue are never undone. Pass get_history's ETag to be sure of which write it is.",
    route: '/history/undo',
  }),
  defineOperation({
    ...step,
    name: 'redo',
    description: 'Does again the write that undo last took back. Any new set-up write ends the chance.',
    route: '/history/redo',
  }),
];
