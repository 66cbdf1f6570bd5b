import { z } from 'zod';
import { contentPathSchema, fileNameSchema } from '../../engine/content/schema.ts';
import {
  CLIP_TYPES,
  clipInfoSchema,
  IMAGE_TYPES,
  inputNameSchema,
  inputSchema,
  inputStatusSchema,
  isMediaFile,
} from '../../engine/media/schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const LONGEST_NAME_BYTES = 240;

const isFileName = (part: string) =>
  fileNameSchema.safeParse(part).success && new TextEncoder().encode(part).length <= LONGEST_NAME_BYTES;

const uploadName = z
  .string()
  .normalize()
  .max(500)
  .refine(
    (name) => name.split('/').every(isFileName),
    'is a file name, with folders if you like, so no part can be empty or very long, hold < > : " \\ | ? * or begin or end with a dot or space',
  )
  .refine(isMediaFile, `must end in one of .${[...CLIP_TYPES, ...IMAGE_TYPES].join(' .')}`)
  .describe('Such as intro.mp4 or loops/fire.mov');

const path = contentPathSchema.describe('Such as /media/intro.mp4');
const force = z
  .boolean()
  .default(false)
  .describe('Even if it is in use. Those looks then warn, and play without it');
const mediaSchema = clipInfoSchema.extend({ path: z.string() });
const inputViewSchema = inputSchema.extend({ path: z.string() });

export const mediaOperations = [
  defineOperation({
    name: 'upload_media',
    description:
      "Stores a clip, GIF or image in the library folder, if ffmpeg can read it. Send the file's bytes as the " +
      'body, or a small one as `base64`. Play it with activate_content. It cannot be undone or batched.',
    method: 'POST',
    route: '/media',
    scope: 'configure',
    input: z.strictObject({
      name: uploadName,
      overwrite: z.boolean().default(false).describe('Replace a file of that name for good'),
      base64: z.base64().optional(),
    }),
    output: mediaSchema,
    resource: 'library',
    destructive: true,
    idempotent: true,
    upload: 'stream',
  }),
  defineOperation({
    name: 'get_media',
    description:
      'Reads the codec, size, rate and length of a clip or image, or says why it cannot play. get_shader with ' +
      'the same path gives its parameters.',
    method: 'GET',
    route: '/media',
    scope: 'read',
    input: z.strictObject({ path }),
    output: mediaSchema.extend({ bytes: z.number(), usedByCues: z.array(z.number()) }),
    resource: 'library',
  }),
  defineOperation({
    name: 'delete_media',
    description:
      'Deletes a clip or image from the disk, which cannot be undone. If cues, presets or the live look use it, ' +
      'it is refused and names them.',
    method: 'DELETE',
    route: '/media',
    scope: 'configure',
    input: z.strictObject({ path, force }),
    output: z.object({ path: z.string() }),
    resource: 'library',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'list_inputs',
    description: 'Lists the live video inputs, and whether each is connected. Passwords are hidden.',
    method: 'GET',
    route: '/inputs',
    scope: 'read',
    input: z.strictObject(listInput(50)),
    output: listOf(inputViewSchema.extend({ status: inputStatusSchema })),
    resource: 'library',
  }),
  defineOperation({
    name: 'create_input',
    description:
      'Adds a live video input: a network stream, a capture device, or frames pushed over the WebSocket. It ' +
      'connects while a look shows it; give its path to activate_content.',
    method: 'POST',
    route: '/inputs',
    scope: 'configure',
    input: inputSchema,
    output: inputViewSchema,
    resource: 'library',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_input',
    description: "Replaces an input's source, on the wall too if it is live.",
    method: 'PUT',
    route: '/inputs/:name',
    scope: 'configure',
    input: inputSchema,
    output: inputViewSchema,
    resource: 'library',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_input',
    description: 'Deletes an input. If cues, presets or the live look use it, it is refused and names them.',
    method: 'DELETE',
    route: '/inputs/:name',
    scope: 'configure',
    input: z.strictObject({ name: inputNameSchema, force }),
    output: z.object({ path: z.string() }),
    resource: 'library',
    destructive: true,
    idempotent: true,
  }),
];
