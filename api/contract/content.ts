import { z } from 'zod';
import {
  contentItemSchema,
  contentPathSchema,
  MAX_SOURCE_LENGTH,
  parameterInfoSchema,
  parametersSchema,
  presetSchema,
  shaderKindSchema,
  shaderNameSchema,
  shaderUsesSchema,
} from '../../engine/content/schema.ts';
import { cueNumberSchema } from '../../engine/cues/schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';
import { pictureSchema } from './picture.ts';

const path = contentPathSchema.describe('Such as /sources/plasma');
const glsl = z.string().min(1).max(MAX_SOURCE_LENGTH);
const source = glsl.describe('ISF, Shadertoy, GLSL Sandbox or gl-transitions text');
const warnings = z.array(z.string()).optional();
const force = z.boolean().default(false);

const shaderInfoSchema = z.object({
  path: z.string(),
  kind: shaderKindSchema,
  description: z.string(),
  credit: z.string().optional(),
  builtIn: z.boolean(),
  parameters: z.array(parameterInfoSchema),
});
const presetViewSchema = z.object({ path: z.string(), parameters: parametersSchema });

export const contentOperations = [
  defineOperation({
    name: 'browse_content',
    toolset: ['setup', 'live'],
    description:
      'Lists sources, effects, presets, media and inputs with their paths. Show one with activate_content, ' +
      "add an effect with add_effect, and read a shader's parameters with get_shader.",
    method: 'GET',
    route: '/content',
    scope: 'read',
    input: z.strictObject({
      path: z
        .string()
        .max(1000)
        .default('/')
        .describe('A folder: /sources, /effects, /transitions, /presets, /media or /inputs'),
      kind: contentItemSchema.shape.kind.optional(),
      compact: z.boolean().default(false).describe('Only path and kind'),
      ...listInput(50),
    }),
    output: listOf(
      contentItemSchema.partial().extend({
        ...contentItemSchema.pick({ path: true, kind: true }).shape,
        thumbnail: z.string().optional().describe('The URL of its get_thumbnail'),
      }),
    ),
  }),
  defineOperation({
    name: 'get_thumbnail',
    description:
      'A small PNG of anything that browse_content lists, in the live palette: an effect over a test picture, a ' +
      'transition on its way between two. Or of a cue. The output is not touched.',
    method: 'GET',
    route: '/thumbnail.png',
    scope: 'read',
    input: z.strictObject({
      path: path.optional(),
      cue: cueNumberSchema.optional().describe('In place of a path'),
    }),
    output: pictureSchema,
    picture: true,
  }),
  defineOperation({
    name: 'list_refused_shaders',
    description:
      'Lists the files in the library folder that failed their audition, and why. Each is tried again when it changes.',
    method: 'GET',
    route: '/shaders/refused',
    scope: 'read',
    input: z.strictObject(listInput(50)),
    output: listOf(
      z.object({
        file: z.string(),
        reason: z.string(),
        lastGoodVersion: z.string().optional().describe('The path at which an earlier version still plays'),
      }),
    ),
  }),
  defineOperation({
    name: 'list_effect_types',
    toolset: 'setup',
    description: 'Lists the effects that add_effect takes, each with its parameters, ranges and defaults.',
    method: 'GET',
    route: '/effect-types',
    scope: 'read',
    input: z.strictObject(listInput(20)),
    output: listOf(shaderInfoSchema),
    resource: 'library',
  }),
  defineOperation({
    name: 'get_shader',
    toolset: ['setup', 'live'],
    description:
      'Reads a source or effect: its parameters with ranges and defaults, its presets, the cues that use it and, ' +
      'if asked for, its ISF text.',
    method: 'GET',
    route: '/shaders',
    scope: 'read',
    input: z.strictObject({ path, includeSource: z.boolean().default(false) }),
    output: shaderInfoSchema.extend({
      presets: z.array(presetViewSchema),
      usedByCues: z.array(z.number()),
      source: z.string().optional(),
      vertex: z.string().optional(),
    }),
    resource: 'library',
  }),
  defineOperation({
    name: 'create_shader',
    toolset: 'setup',
    description:
      'Adds a source (also for layers), effect or transition, after a trial run. Takes ISF, Shadertoy, GLSL ' +
      'Sandbox or gl-transitions text. It may use palette(t), BEAT, chance(a, b), valueNoise(p) and a PRESETS ' +
      'header: see the guide write-a-shader.',
    method: 'POST',
    route: '/shaders',
    scope: 'configure',
    input: z.strictObject({
      name: shaderNameSchema,
      source,
      vertex: glsl.optional().describe('Its .vs file, if any'),
    }),
    output: z.object({ path: z.string(), kind: shaderKindSchema, warnings }),
    resource: 'library',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_shader',
    toolset: 'setup',
    description:
      'Replaces the text of your own shader, on the wall too if it is live. A rejected one changes nothing. If ' +
      'cues or presets hold values that the new version does not take, it is refused and names them.',
    method: 'PATCH',
    route: '/shaders',
    scope: 'configure',
    input: z.strictObject({
      path,
      source,
      vertex: glsl.nullish().describe('Left out it stays; null removes it'),
      force: force.describe('Put such values back to their defaults'),
      thumbnail: z.boolean().optional().describe('Also return a PNG in base64'),
    }),
    output: z.object({
      path: z.string(),
      kind: shaderKindSchema,
      valuesResetIn: shaderUsesSchema,
      warnings,
      thumbnail: z.base64().optional(),
    }),
    resource: 'library',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_shader',
    description:
      'Deletes your own shader. If cues, presets or the live look use it, it is refused and names them.',
    method: 'DELETE',
    route: '/shaders',
    scope: 'configure',
    input: z.strictObject({
      path,
      force: force.describe('Take it out of those looks and delete its presets'),
    }),
    output: z.object({ path: z.string(), removedFrom: shaderUsesSchema }),
    resource: 'library',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'save_preset',
    description:
      'Stores named parameter values for a source or effect; without parameters, those it has in the live look. ' +
      "The path that comes back works wherever the shader's does.",
    method: 'POST',
    route: '/presets',
    scope: 'configure',
    input: z.strictObject({
      path,
      name: presetSchema.shape.name,
      parameters: parametersSchema.optional(),
      overwrite: z.boolean().default(false).describe('Replace a preset of that name'),
    }),
    output: presetViewSchema,
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_preset',
    description: 'Deletes a preset. Cues that were made from it keep their values.',
    method: 'DELETE',
    route: '/presets',
    scope: 'configure',
    input: z.strictObject({ path: contentPathSchema.describe('Such as /presets/sources/plasma/slow') }),
    output: z.object({ path: z.string() }),
    destructive: true,
    idempotent: true,
  }),
];
