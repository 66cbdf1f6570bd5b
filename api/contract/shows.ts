import { z } from 'zod';
import { showFileSchema, showNameSchema } from '../../engine/shelf/schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const named = z.strictObject({ name: showNameSchema });
const showSummarySchema = z.object({
  name: z.string(),
  cueCount: z.int(),
  warnings: z.array(z.string()).describe('What cannot be shown as stored, such as a missing shader'),
});
const write = {
  scope: 'configure',
  resource: 'shelf',
  output: showSummarySchema,
  destructive: false,
} as const;

export const showOperations = [
  defineOperation({
    name: 'list_shows',
    description:
      'Lists the stored shows, the open one first. A show holds cues, pages, palettes and presets, and is ' +
      'saved at every edit. The rig and the shader library are shared by all shows.',
    method: 'GET',
    route: '/shows',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(z.object({ name: z.string(), open: z.boolean() })),
    resource: 'shelf',
  }),
  defineOperation({
    ...write,
    name: 'new_show',
    description:
      'Makes an empty show and opens it. The one that was open stays stored, and the live look plays on.',
    method: 'POST',
    route: '/shows',
    input: named,
    idempotent: false,
  }),
  defineOperation({
    ...write,
    name: 'open_show',
    description:
      'Opens a stored show. The live look plays on until a cue is fired. Cruise Control stops, and undo starts afresh.',
    method: 'POST',
    route: '/shows/open',
    input: named,
    idempotent: true,
  }),
  defineOperation({
    ...write,
    name: 'save_show_as',
    description:
      'Stores the open show under a new name and carries on in that copy. The original stays as it is.',
    method: 'POST',
    route: '/shows/save-as',
    input: named,
    idempotent: false,
  }),
  defineOperation({
    ...write,
    name: 'delete_show',
    description: 'Deletes a show that is not open. This cannot be undone, so consider export_show first.',
    method: 'DELETE',
    route: '/shows/:name',
    input: named,
    output: z.object({ name: z.string() }),
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'export_show',
    description:
      "Gives a whole show, with the user's own shaders that it needs, as one document for import_show.",
    method: 'GET',
    route: '/shows/export',
    scope: 'read',
    input: z.strictObject({ name: showNameSchema.optional().describe('By default the open show') }),
    output: showFileSchema.extend({ formatVersion: z.int() }),
    bulky: true,
    resource: 'show',
  }),
  defineOperation({
    ...write,
    name: 'import_show',
    description:
      'Stores a show from export_show, and adds its shaders to the library without replacing any. It leaves ' +
      'the open show alone: call open_show next. Give either `show` or `base64`.',
    method: 'POST',
    route: '/shows/import',
    input: z.strictObject({
      name: showNameSchema.optional().describe('By default the name in the document'),
      show: z.record(z.string(), z.unknown()).optional().describe('What export_show gave'),
      base64: z.base64().optional().describe('The bytes of a file that holds it'),
    }),
    output: showSummarySchema.extend({ addedShaders: z.array(z.string()) }),
    upload: true,
    idempotent: false,
  }),
];
