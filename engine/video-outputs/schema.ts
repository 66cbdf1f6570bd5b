import { z } from 'zod';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const MAX_VIDEO_OUTPUTS = 32;
export const MAX_VIDEO_PRESETS = 200;
export const MAX_VIDEO_PIXELS = 4096 * 2304;
export const DEFAULT_VIDEO_FPS = 30;

export const videoSideSchema = z.int().min(1).max(8192);
const share = z.number().min(0).max(1);

export const videoOutputSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  kind: z.enum(['page', 'mjpeg', 'file', 'stream']),
  enabled: z.boolean(),
  fps: z.number().min(1).max(120),
  width: videoSideSchema.optional().describe("Pixels. By default the region's"),
  height: videoSideSchema.optional(),
  region: z
    .strictObject({ x: share.default(0), y: share.default(0), width: share.gt(0), height: share.gt(0) })
    .optional()
    .describe('By default the whole canvas'),
  url: z.string().trim().max(2000).optional().describe('Of a stream: udp, tcp, srt, rtmp, rtmps or rtsp'),
  key: z
    .string()
    .trim()
    .regex(/^[\w!#$%&*+,./:=?@~-]{1,500}$/, 'Expected a stream key, without spaces, quotes or brackets')
    .optional()
    .describe('An RTMP stream key or SRT stream id'),
  kilobitsPerSecond: z
    .int()
    .min(10)
    .max(500_000)
    .optional()
    .describe("A file's or stream's highest bit rate"),
});
export type VideoOutput = z.infer<typeof videoOutputSchema>;

export const videoOutputsSchema = z.array(videoOutputSchema).max(MAX_VIDEO_OUTPUTS);

export const videoPresetSchema = z.strictObject({
  name: nameSchema.normalize(),
  outputs: videoOutputsSchema,
});
export type VideoPreset = z.infer<typeof videoPresetSchema>;

export const videoHealthSchema = z.strictObject({
  state: z
    .enum(['off', 'idle', 'starting', 'running', 'failing'])
    .describe('A page or MJPEG output is idle while nobody watches'),
  problem: z.string().optional(),
  viewers: z.int(),
  framesSent: z.int(),
  framesDropped: z.int().describe('Left out because the machine, the encoder or a viewer was not ready'),
  restarts: z.int(),
  file: z.string().optional().describe("The recording, on the engine's machine"),
});
export type VideoHealth = z.infer<typeof videoHealthSchema>;
