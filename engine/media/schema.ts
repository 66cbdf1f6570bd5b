import { z } from 'zod';
import { nameSchema } from '../show/text-schema.ts';

export const MEDIA_FOLDER = '/media';
export const INPUT_FOLDER = '/inputs';
export const MAX_INPUTS = 200;
export const MAX_MEDIA_BYTES = 32 * 2 ** 30;
export const MAX_TEXT_LENGTH = 1000;

export const CLIP_TYPES = 'mp4 m4v mov mkv webm avi mxf mpg mpeg ts m2ts mts ogv flv wmv gif apng'.split(' ');
export const IMAGE_TYPES = 'png jpg jpeg webp bmp tif tiff'.split(' ');

export function typeOfFile(name: string): string {
  return /\.(\w+)$/.exec(name)?.[1]!.toLowerCase() ?? '';
}

export function isMediaFile(name: string): boolean {
  return CLIP_TYPES.includes(typeOfFile(name)) || IMAGE_TYPES.includes(typeOfFile(name));
}

export const STREAM_SCHEMES = 'rtsp rtsps rtmp rtmps srt udp rtp tcp http https'.split(' ');

export const inputNameSchema = nameSchema
  .normalize()
  .refine((name) => !/[/\p{Cc}\p{Cs}]|^\.+$/u.test(name), 'cannot hold a slash, or be only dots');

export const inputSourceSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('stream'),
    url: z
      .string()
      .trim()
      .max(2000)
      .regex(
        RegExp(`^(${STREAM_SCHEMES.join('|')})://[^\\s\\x00]+$`, 'i'),
        `must have no spaces, and begin with one of ${STREAM_SCHEMES.map((scheme) => `${scheme}://`).join(' ')}`,
      )
      .overwrite((url) => url.replace(/^\w+/, (scheme) => scheme.toLowerCase())),
  }),
  z.strictObject({
    kind: z.literal('device'),
    device: z
      .string()
      .trim()
      .regex(/^\P{Cc}{1,300}$/u, 'must name a device')
      .describe("On Linux a path such as /dev/video0; on macOS and Windows the device's name"),
    width: z
      .int()
      .min(1)
      .max(8192)
      .optional()
      .describe('With height and fps, the mode to ask the device for'),
    height: z.int().min(1).max(8192).optional(),
    fps: z.number().positive().max(240).optional(),
  }),
  z.strictObject({ kind: z.literal('push').describe('Frames come over the WebSocket') }),
]);
export type InputSource = z.infer<typeof inputSourceSchema>;

export const inputSchema = z.strictObject({ name: inputNameSchema, source: inputSourceSchema });
export type Input = z.infer<typeof inputSchema>;

export const inputStatusSchema = z
  .enum(['idle', 'connecting', 'live', 'lost'])
  .describe('idle: no look needs it, or nobody pushes to it');
export type InputStatus = z.infer<typeof inputStatusSchema>;

export const inputsFileSchema = z.strictObject({ inputs: z.array(inputSchema).max(MAX_INPUTS) });

export const clipInfoSchema = z.object({
  codec: z.string(),
  width: z.int().describe('As it shows, after rotation'),
  height: z.int(),
  fps: z.number(),
  seconds: z.number().describe('0 for a still image'),
  alpha: z.boolean(),
});
export type ClipInfo = z.infer<typeof clipInfoSchema>;

export const loadSchema = z
  .enum(['ready', 'failed', 'cancelled', 'loading'])
  .optional()
  .describe('For a look with a clip, image, input or text: how loading it ended. The warnings say why');
export type Load = z.infer<typeof loadSchema>;
