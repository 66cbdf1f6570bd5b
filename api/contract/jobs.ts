import { z } from 'zod';
import { renderSchema } from '../../engine/jobs/render-schema.ts';
import { jobSchema, macroSchema } from '../../engine/jobs/schema.ts';
import { storedFileSchema } from './download.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const byId = jobSchema.pick({ id: true });
const byName = macroSchema.pick({ name: true });
const macroViewSchema = macroSchema.extend({ creator: z.string().describe('Who saved it') });

export const jobOperations = [
  defineOperation({
    name: 'start_render',
    description:
      'Queues an offline render of a cue, a page or a shader to PNG, GIF, MP4 or FSEQ (for FPP players), from the ' +
      'show as it is now. The output is not touched. Follow it with get_job, then call get_job_file.',
    method: 'POST',
    route: '/jobs/renders',
    scope: 'configure',
    input: renderSchema,
    output: jobSchema,
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'list_jobs',
    description: 'Lists renders and runs of macros with their state and progress, the newest first.',
    method: 'GET',
    route: '/jobs',
    scope: 'read',
    input: z.strictObject(listInput(25)),
    output: listOf(jobSchema),
  }),
  defineOperation({
    name: 'get_job',
    description: "Reads a job's state and progress, and its result or error.",
    method: 'GET',
    route: '/jobs/:id',
    scope: 'read',
    input: byId,
    output: jobSchema,
  }),
  defineOperation({
    name: 'get_job_file',
    description: 'Says where the file of a finished render is. GET /api/v1/jobs/ID/download sends it.',
    method: 'GET',
    route: '/jobs/:id/file',
    download: '/jobs/:id/download',
    scope: 'read',
    input: byId,
    output: storedFileSchema,
  }),
  defineOperation({
    name: 'cancel_job',
    description:
      'Stops a job that is queued or running. The steps that a macro has taken stay applied. A render also ' +
      'needs the scope configure.',
    method: 'POST',
    route: '/jobs/:id/cancel',
    scope: 'control',
    input: byId,
    output: jobSchema,
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_job',
    description: 'Stops a job if need be, and deletes it with its file. This cannot be undone.',
    method: 'DELETE',
    route: '/jobs/:id',
    scope: 'configure',
    input: byId,
    output: jobSchema,
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'save_macro',
    description:
      'Saves a list of operations under a name, for run_macro. It will never do what its creator may not. ' +
      'Writes that must apply all or none go in one batch step.',
    method: 'POST',
    route: '/macros',
    scope: 'configure',
    input: macroSchema
      .omit({ creator: true })
      .extend({ replace: z.boolean().default(false).describe('Overwrite a macro of that name') }),
    output: macroViewSchema,
    resource: 'macros',
    destructive: true,
    idempotent: false,
  }),
  defineOperation({
    name: 'list_macros',
    description: 'Lists the saved lists of operations.',
    method: 'GET',
    route: '/macros',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(macroViewSchema.omit({ steps: true }).extend({ stepCount: z.int() })),
    resource: 'macros',
  }),
  defineOperation({
    name: 'get_macro',
    description: 'Reads a macro with its steps. Keys and passwords in them are hidden.',
    method: 'GET',
    route: '/macro',
    scope: 'read',
    input: byName,
    output: macroViewSchema,
    resource: 'macros',
  }),
  defineOperation({
    name: 'delete_macro',
    description: 'Deletes a macro. A run of it carries on; cancel_job stops that.',
    method: 'DELETE',
    route: '/macro',
    scope: 'configure',
    input: byName,
    output: byName,
    resource: 'macros',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'run_macro',
    description:
      'Runs a saved list of operations as a job, until the first step that fails. Each step needs its scope of ' +
      'both you and the creator. get_job says how it went.',
    method: 'POST',
    route: '/jobs/macros',
    scope: 'control',
    input: byName,
    output: jobSchema,
    destructive: true,
    idempotent: false,
  }),
];
