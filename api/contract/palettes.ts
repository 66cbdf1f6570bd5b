import { z } from 'zod';
import { fadeSecondsSchema } from '../../engine/cues/schema.ts';
import {
  colorSchema,
  colorSchemeSchema,
  colorsSchema,
  PALETTE_SIZE,
  paletteSchema,
} from '../../engine/palettes/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const paletteViewSchema = paletteSchema.extend({ builtIn: z.boolean() });

/** The palette of a look. Its id is null when the colours are the look's own. */
export const lookPaletteSchema = paletteSchema.extend({ id: idSchema.nullable() });

export const paletteOperations = [
  defineOperation({
    name: 'list_palettes',
    toolset: 'palettes',
    description:
      "Lists the show's own palettes, then the 24 read-only built-ins, with their ids and colours.",
    method: 'GET',
    route: '/palettes',
    scope: 'read',
    input: z.strictObject(listInput(50)),
    output: listOf(paletteViewSchema),
    resource: 'show.palettes',
  }),
  defineOperation({
    name: 'get_palette',
    description: 'Reads a palette, and the numbers of the cues that use it.',
    method: 'GET',
    route: '/palettes/:id',
    scope: 'read',
    input: z.strictObject({ id: idSchema }),
    output: paletteViewSchema.extend({ usedByCues: z.array(z.number()) }),
    resource: 'show.palettes',
  }),
  defineOperation({
    name: 'create_palette',
    toolset: 'palettes',
    description:
      'Stores a palette from 2 to 20 colors, or as a copyOf another. Sources blend through the colours in order. ' +
      'Show it with activate_palette.',
    method: 'POST',
    route: '/palettes',
    scope: 'configure',
    input: z.strictObject({
      name: paletteSchema.shape.name,
      colors: colorsSchema.optional(),
      copyOf: idSchema.optional().describe("A palette's id, in place of colors"),
    }),
    output: paletteViewSchema,
    resource: 'show.palettes',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_palette',
    toolset: 'palettes',
    description:
      'Renames or recolours your own palette, in every cue that uses it. If it is active, the wall crossfades.',
    method: 'PATCH',
    route: '/palettes/:id',
    scope: 'configure',
    input: paletteSchema.partial({ name: true, colors: true }),
    output: paletteViewSchema,
    resource: 'show.palettes',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_palette',
    toolset: 'palettes',
    description:
      'Deletes your own palette. If cues use it, it is refused and names them. If it is active, its colours stay ' +
      'on the wall.',
    method: 'DELETE',
    route: '/palettes/:id',
    scope: 'configure',
    input: z.strictObject({
      id: idSchema,
      force: z
        .boolean()
        .default(false)
        .describe('Delete it anyway; those cues keep its colours as their own'),
    }),
    output: z.object({ id: z.string(), name: z.string(), keptByCues: z.array(z.number()) }),
    resource: 'show.palettes',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'activate_palette',
    toolset: 'palettes',
    description: 'Crossfades the live look to a palette. list_palettes gives the ids, such as "sunset".',
    method: 'POST',
    route: '/live/palette',
    scope: 'control',
    input: z.strictObject({
      id: idSchema,
      fadeSeconds: fadeSecondsSchema.optional().describe('By default the setting paletteFadeSeconds'),
    }),
    output: paletteSchema.extend({ fadeSeconds: z.number() }),
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'set_palette_colors',
    description: 'Crossfades the live look to colours of its own, without storing a palette.',
    method: 'PUT',
    route: '/live/palette/colors',
    scope: 'control',
    input: z.strictObject({
      colors: colorsSchema,
      fadeSeconds: fadeSecondsSchema.optional().describe('By default the setting paletteFadeSeconds'),
    }),
    output: z.object({ colors: colorsSchema }),
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'generate_palette_colors',
    toolset: 'palettes',
    description:
      'Works out colours for create_palette, and stores nothing. A gradient runs through two or more colors; the ' +
      'other schemes start from one.',
    method: 'POST',
    route: '/palettes/generate',
    scope: 'read',
    input: z.strictObject({
      scheme: colorSchemeSchema,
      colors: z.array(colorSchema).min(1).max(PALETTE_SIZE.max),
      count: z.int().min(PALETTE_SIZE.min).max(PALETTE_SIZE.max).default(5),
    }),
    output: z.object({ colors: colorsSchema }),
  }),
];
