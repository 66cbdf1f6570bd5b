import { z } from 'zod';
import { cueNumberSchema, cuePageSchema, MAX_CUES } from '../../engine/cues/schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const { id, name } = cuePageSchema.shape;
const cues = z.array(cueNumberSchema).max(MAX_CUES).describe('Cue numbers in running order');
const position = z.int().min(1).optional().describe('Its place among the pages, from 1');
const pageViewSchema = z.object({ id, name, cues });

export const cuePageOperations = [
  defineOperation({
    name: 'list_cue_pages',
    toolset: ['setup', 'live'],
    description: 'Lists the cue pages in order, with their ids and cue numbers.',
    method: 'GET',
    route: '/cue-pages',
    scope: 'read',
    input: z.strictObject(listInput(25)),
    output: listOf(pageViewSchema),
    resource: 'show',
  }),
  defineOperation({
    name: 'create_cue_page',
    toolset: 'setup',
    description:
      'Makes a page: a named running order of cues, for step_cue and Cruise Control. A cue may be on many pages.',
    method: 'POST',
    route: '/cue-pages',
    scope: 'configure',
    input: z.strictObject({ name, cues: cues.default([]), position }),
    output: pageViewSchema,
    resource: 'show',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_cue_page',
    description: 'Renames or moves a page, or replaces its list of cues. What is left out stays.',
    method: 'PATCH',
    route: '/cue-pages/:id',
    scope: 'configure',
    input: z.strictObject({ id, name: name.optional(), cues: cues.optional(), position }),
    output: pageViewSchema,
    resource: 'show',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_cue_page',
    description: 'Deletes a page. Its cues stay in the show. If Cruise Control is playing it, that stops.',
    method: 'DELETE',
    route: '/cue-pages/:id',
    scope: 'configure',
    input: z.strictObject({ id }),
    output: pageViewSchema,
    resource: 'show',
    destructive: true,
    idempotent: true,
  }),
];
