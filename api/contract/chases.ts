import { z } from 'zod';
import { chaseSchema, stepsOf } from '../../engine/chases/schema.ts';
import { cueNumberSchema, quantizeSchema } from '../../engine/cues/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { forceInput, removedFromSchema } from './cues.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const steps = stepsOf(cueNumberSchema.describe("A cue's number"));
const fields = chaseSchema
  .omit({ id: true })
  .extend({ steps: steps.min(1) })
  .partial().shape;
const viewSchema = chaseSchema.extend({
  steps,
  running: z.boolean(),
  step: z.int().nullable().describe('The one that is showing, from 1'),
});

export const chaseOperations = [
  defineOperation({
    name: 'list_chases',
    description: 'Lists the chases with their steps, and says which are running.',
    method: 'GET',
    route: '/chases',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(viewSchema),
    resource: 'show.chases',
  }),
  defineOperation({
    name: 'get_chase',
    description: 'Reads a chase, and the step that it is showing.',
    method: 'GET',
    route: '/chases/:id',
    scope: 'read',
    input: z.strictObject({ id: idSchema }),
    output: viewSchema,
    resource: 'show.chases',
  }),
  defineOperation({
    name: 'create_chase',
    description:
      'Stores a chase, which steps round through cues or through scenes in time with the tempo. By default it ' +
      'cuts to the next step on every beat. Run it with start_chase.',
    method: 'POST',
    route: '/chases',
    scope: 'configure',
    input: z.strictObject({ ...fields, name: chaseSchema.shape.name, steps: steps.min(1) }),
    output: viewSchema,
    resource: 'show.chases',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_chase',
    description:
      'Edits a chase, running or not; what is left out stays, and steps replace the stored ones whole.',
    method: 'PATCH',
    route: '/chases/:id',
    scope: 'configure',
    input: z.strictObject({ id: idSchema, ...fields }),
    output: viewSchema,
    resource: 'show.chases',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_chase',
    description: 'Deletes a chase, stopping it if it runs. If the schedule uses it, this needs force.',
    method: 'DELETE',
    route: '/chases/:id',
    scope: 'configure',
    input: z.strictObject({ id: idSchema, force: forceInput }),
    output: z.object({ id: z.string(), name: z.string(), removedFrom: removedFromSchema }),
    resource: 'show.chases',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'start_chase',
    description:
      'Runs a chase from its first step until stop_chase. Chases of scenes run side by side; one of cues takes ' +
      'the place of another.',
    method: 'POST',
    route: '/live/chases/start',
    scope: 'control',
    input: z.strictObject({ id: idSchema, quantize: quantizeSchema.default('off') }),
    output: viewSchema,
    resource: 'live',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'stop_chase',
    description: 'Ends a chase, or without an id all. A cue stays on the wall, and scenes let go.',
    method: 'POST',
    route: '/live/chases/stop',
    scope: 'control',
    input: z.strictObject({ id: idSchema.optional() }),
    output: z.object({ stopped: z.array(z.string()).describe('Ids') }),
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
];
