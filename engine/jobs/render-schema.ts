import { z } from 'zod';
import { contentPathSchema, MAX_SOURCE_LENGTH, parametersSchema } from '../content/schema.ts';
import { cueNumberSchema, fadeSecondsSchema } from '../cues/schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';
import { videoSideSchema } from '../video-outputs/schema.ts';
import { bpmSchema } from '../tempo/schema.ts';

export const MAX_RENDER_SECONDS = 4 * 3600;

export const MEDIA_TYPES = {
  png: 'image/png',
  gif: 'image/gif',
  mp4: 'video/mp4',
  fseq: 'application/octet-stream',
};
export const formatSchema = z.enum(['png', 'gif', 'mp4', 'fseq']);
export type Format = z.infer<typeof formatSchema>;

const seconds = z.number().min(0).max(MAX_RENDER_SECONDS);

export const renderSchema = z.strictObject({
  format: formatSchema,
  cue: cueNumberSchema.optional().describe('The number of a cue, which plays with its follow-ons'),
  page: nameSchema.optional().describe('The id or name of a cue page, whose cues play in order'),
  shader: contentPathSchema.optional().describe('A path from browse_content'),
  source: z.string().min(1).max(MAX_SOURCE_LENGTH).optional().describe('The text of a shader file'),
  parameters: parametersSchema.optional().describe("The shader's"),
  startSeconds: seconds.optional().describe('Of the first frame: 0, or for a PNG a second after the fade'),
  seconds: seconds.gt(0).optional().describe('The length. By default until the last cue has been held'),
  holdSeconds: seconds.min(0.1).default(5).describe('How long a cue with no follow-on stays after its fade'),
  fadeSeconds: fadeSecondsSchema.optional().describe("Replaces the first cue's fade, which is from black"),
  fps: z
    .number()
    .min(1)
    .max(240)
    .optional()
    .describe("By default 25 for GIF, 30 for MP4, the canvas's for FSEQ"),
  width: videoSideSchema.optional().describe("Pixels. By default the canvas's"),
  height: videoSideSchema.optional(),
  bpm: bpmSchema.optional().describe('By default the live tempo'),
});
export type Render = z.infer<typeof renderSchema>;

export const channelRangeSchema = z.strictObject({
  output: idSchema,
  name: nameSchema,
  universe: z.int().optional().describe('The first of consecutive universes, each of 512 channels'),
  firstChannel: z.int().describe('In the sequence, from 1'),
  channels: z.int(),
});
export type ChannelRange = z.infer<typeof channelRangeSchema>;

export const renderedSchema = z.strictObject({
  bytes: z.int(),
  frames: z.int(),
  fps: z.number().describe('GIF and FSEQ have frame times of whole centiseconds and milliseconds'),
  width: z.int().optional(),
  height: z.int().optional(),
  channelRanges: z
    .array(channelRangeSchema)
    .optional()
    .describe("Of an FSEQ: how to set up the player's outputs"),
  warnings: z.array(z.string()),
});
export type Rendered = z.infer<typeof renderedSchema>;
