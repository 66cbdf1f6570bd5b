import { z } from 'zod';
import {
  DEFAULT_VIDEO_FPS,
  videoHealthSchema,
  videoOutputSchema,
  videoPresetSchema,
} from '../../engine/video-outputs/schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const { id, name, kind, enabled, fps, ...optional } = videoOutputSchema.shape;
const presetName = videoPresetSchema.shape.name;

const viewSchema = videoOutputSchema.omit({ key: true }).extend({
  hasKey: z.boolean(),
  size: z.strictObject({ width: z.int(), height: z.int() }).describe('Of its picture, on this canvas'),
  path: z.string().optional().describe("Of a page or MJPEG: what to open, after the engine's address"),
});
export type VideoOutputView = z.infer<typeof viewSchema>;

const withHealthSchema = viewSchema.extend({ health: videoHealthSchema });
const presetViewSchema = z.strictObject({ name: presetName, outputs: z.array(viewSchema) });

export const videoOutputOperations = [
  defineOperation({
    name: 'create_video_output',
    toolset: 'setup',
    description:
      'Adds a full-screen page (for HDMI), MJPEG, a recording or a stream of the live picture. Through ' +
      'call_api_operation: list_video_outputs (with health), update_video_output, delete_video_output.',
    method: 'POST',
    route: '/video-outputs',
    scope: 'configure',
    input: z.strictObject({
      name,
      kind,
      enabled: enabled.default(true),
      fps: fps.default(DEFAULT_VIDEO_FPS),
      ...optional,
    }),
    output: viewSchema,
    resource: 'rig.videoOutputs',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'list_video_outputs',
    description: 'Lists the video outputs, each with its health: state, problem, viewers and dropped frames.',
    method: 'GET',
    route: '/video-outputs',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(withHealthSchema),
    resource: 'rig.videoOutputs',
  }),
  defineOperation({
    name: 'get_video_output',
    description: 'Reads one video output, with its health.',
    method: 'GET',
    route: '/video-outputs/:id',
    scope: 'read',
    input: z.strictObject({ id }),
    output: withHealthSchema,
    resource: 'rig.videoOutputs',
  }),
  defineOperation({
    name: 'update_video_output',
    description:
      'Changes the given fields of a video output; null clears one. enabled starts and stops it. Any change but ' +
      'of its name begins a new recording, and a new url clears the key.',
    method: 'PATCH',
    route: '/video-outputs/:id',
    scope: 'configure',
    input: z.strictObject({
      id,
      ...z.object({ name, kind, enabled, fps }).partial().shape,
      width: optional.width.nullable(),
      height: optional.height.nullable(),
      region: optional.region.nullable(),
      url: optional.url,
      key: optional.key.nullable(),
      kilobitsPerSecond: optional.kilobitsPerSecond.nullable(),
    }),
    output: viewSchema,
    resource: 'rig.videoOutputs',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_video_output',
    description: 'Removes a video output. Its page goes black, and its recordings stay.',
    method: 'DELETE',
    route: '/video-outputs/:id',
    scope: 'configure',
    input: z.strictObject({ id }),
    output: z.strictObject({ id }),
    resource: 'rig.videoOutputs',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'save_video_output_preset',
    description: 'Keeps all the video outputs, as they are now, under a name.',
    method: 'POST',
    route: '/video-output-presets',
    scope: 'configure',
    input: z.strictObject({
      name: presetName,
      replace: z.boolean().default(false).describe('Overwrite a preset of that name'),
    }),
    output: presetViewSchema,
    resource: 'rig.videoPresets',
    destructive: true,
    idempotent: false,
  }),
  defineOperation({
    name: 'list_video_output_presets',
    description: 'Lists the saved sets of video outputs.',
    method: 'GET',
    route: '/video-output-presets',
    scope: 'read',
    input: z.strictObject(listInput(25)),
    output: listOf(presetViewSchema),
    resource: 'rig.videoPresets',
  }),
  defineOperation({
    name: 'load_video_output_preset',
    toolset: 'setup',
    description:
      'Replaces all video outputs with a named set. Through call_api_operation: save_video_output_preset, ' +
      'list_video_output_presets.',
    method: 'POST',
    route: '/video-output-presets/load',
    scope: 'configure',
    input: z.strictObject({ name: presetName }),
    output: presetViewSchema,
    resource: 'rig.videoOutputs',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_video_output_preset',
    description: 'Deletes a saved set of video outputs. Those that are running carry on.',
    method: 'DELETE',
    route: '/video-output-presets',
    scope: 'configure',
    input: z.strictObject({ name: presetName }),
    output: z.strictObject({ name: presetName }),
    resource: 'rig.videoPresets',
    destructive: true,
    idempotent: true,
  }),
];
