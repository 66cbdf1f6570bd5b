import { z } from 'zod';
import { cueNumberSchema, cueSchema } from '../../engine/cues/schema.ts';
import { lookInputSchema, stageInputSchema } from '../../engine/looks/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';
import { lookPaletteSchema } from './palettes.ts';
import { previewInput, previewSchema } from './picture.ts';

const number = cueNumberSchema;
const cueFields = cueSchema
  .omit({ id: true, number: true, contents: true })
  .extend({
    transition: stageInputSchema.nullable().describe('From /transitions, to draw the fade; null crossfades'),
  })
  .partial().shape;

export const forceInput = z.boolean().default(false).describe('Also take it out of whatever uses it');
export const removedFromSchema = z.array(z.string());
export const warningsSchema = z.array(z.string()).describe('What cannot be shown as stored');

const cueViewSchema = cueSchema
  .omit({ id: true })
  .extend({ palette: lookPaletteSchema, warnings: warningsSchema });

export const cueOperations = [
  defineOperation({
    name: 'list_cues',
    toolset: ['setup', 'live'],
    description: "Lists cues by number, or a page's cues in its order, each with its contents and palette.",
    method: 'GET',
    route: '/cues',
    scope: 'read',
    input: z.strictObject({
      page: idSchema.optional().describe("A cue page's id"),
      compact: z.boolean().default(false).describe('Leave out the contents'),
      ...listInput(10),
    }),
    output: listOf(cueViewSchema.partial({ contents: true })),
    resource: 'show.cues',
  }),
  defineOperation({
    name: 'get_cue',
    description: 'Reads one cue. Parameters that its contents leave out have their defaults.',
    method: 'GET',
    route: '/cues/:number',
    scope: 'read',
    input: z.strictObject({ number }),
    output: cueViewSchema,
    resource: 'show.cues',
  }),
  defineOperation({
    name: 'record_cue',
    toolset: 'setup',
    description:
      'Stores a look as a cue: the live one, or contents (with the active palette unless they name one). The wall ' +
      'does not change; fire it with go_cue. By default it is numbered after the last cue, and cuts in.',
    method: 'POST',
    route: '/cues',
    scope: 'configure',
    input: z.strictObject({
      number: number.optional().describe('Show-wide; may be decimal'),
      ...cueFields,
      contents: lookInputSchema.optional(),
      page: idSchema.optional().describe('Also add it to the end of this cue page'),
      overwrite: z.boolean().default(false).describe('Re-record a taken number, keeping the fields left out'),
    }),
    output: cueViewSchema,
    resource: 'show.cues',
    destructive: true,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_cue',
    toolset: 'setup',
    description:
      'Edits or renumbers a cue; what is left out stays. In contents, a source, palette or list ' +
      'replaces the stored one whole. The wall changes only when the cue is next fired.',
    method: 'PATCH',
    route: '/cues/:number',
    scope: 'configure',
    input: z.strictObject({
      number,
      newNumber: number.optional(),
      ...cueFields,
      contents: lookInputSchema.optional(),
    }),
    output: cueViewSchema,
    resource: 'show.cues',
    destructive: true,
    idempotent: false,
  }),
  defineOperation({
    name: 'preview_look',
    toolset: ['setup', 'live'],
    description:
      'A PNG and figures of a look that is not live, without touching the output: a cue, contents as record_cue takes them, ' +
      'or a cue with contents changed as by update_cue. Dimmer, blackout and master speed do not apply.',
    method: 'POST',
    route: '/preview-look.png',
    scope: 'read',
    input: z.strictObject({
      number: number.optional(),
      contents: lookInputSchema.optional(),
      atSeconds: z.number().min(0).max(60).default(1).describe('How long after the look begins'),
      ...previewInput,
    }),
    output: previewSchema,
    picture: true,
  }),
  defineOperation({
    name: 'delete_cue',
    toolset: 'setup',
    description: 'Deletes a cue and takes it off its pages. If it is live, its look stays on the wall.',
    method: 'DELETE',
    route: '/cues/:number',
    scope: 'configure',
    input: z.strictObject({ number, force: forceInput }),
    output: z.object({
      number,
      name: z.string(),
      removedFromPages: z.array(z.string()),
      removedFrom: removedFromSchema,
    }),
    resource: 'show.cues',
    destructive: true,
    idempotent: true,
  }),
];
