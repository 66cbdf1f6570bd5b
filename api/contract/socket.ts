import { z } from 'zod';
import { SAMPLE_RATES } from '../../engine/audio/schema.ts';
import type { liveOperations } from './live.ts';
import { API_PREFIX } from './operation.ts';
import type { Problem } from './problem.ts';

export const SOCKET_PATH = `${API_PREFIX}/ws`;
export const SOCKET_PROTOCOL = 'ledloom';
export const MAX_SOCKETS = 100;
export const MAX_STREAM_WIDTH = 640;
/** The most that the console asks for. Five such previews must be cheap for an engine without a GPU. */
export const CONSOLE_STREAM_WIDTH = 384;
export const MAX_STREAM_FPS = 30;
export const HEARTBEAT_MS = 2000;
/** The close code when the caller has lost the rights that it connected with. */
export const CLOSED_UNAUTHORIZED = 4401;
/** A binary message is a preview frame or a pushed one: width and height as little-endian 16-bit numbers, then RGBA from the top. */
export const FRAME_HEADER_BYTES = 4;
export const LONGEST_PUSHED_SIDE = 4096;

export const messageIdSchema = z.union([z.number(), z.string().max(100)]);

export const previewWishSchema = z.strictObject({
  view: z.enum(['canvas', 'rig']).default('canvas'),
  width: z.int().min(1).max(MAX_STREAM_WIDTH).default(320),
  fps: z.number().min(0).max(MAX_STREAM_FPS).default(MAX_STREAM_FPS).describe('0 stops the frames'),
});
export type PreviewWish = z.infer<typeof previewWishSchema>;

export const clientMessageSchema = z.discriminatedUnion('type', [
  z.strictObject({
    type: z.literal('call'),
    id: messageIdSchema.optional(),
    operation: z.string().max(100),
    input: z.unknown().default({}),
    dryRun: z.boolean().optional(),
    ifMatch: z.string().max(1000).optional(),
  }),
  z.strictObject({ type: z.literal('cancel'), id: messageIdSchema }),
  previewWishSchema.extend({ type: z.literal('preview') }),
  z.strictObject({ type: z.literal('push'), input: z.string().normalize().max(200) }),
  z.strictObject({ type: z.literal('video'), output: z.string().max(64) }),
  z.strictObject({
    type: z.literal('audio'),
    sampleRate: z.int().min(SAMPLE_RATES.min).max(SAMPLE_RATES.max),
    /** Mono, as little-endian 16-bit numbers. */
    samples: z.base64().max(1_000_000),
  }),
]);
export type ClientMessage = z.input<typeof clientMessageSchema>;

export type LiveState = z.output<
  Extract<(typeof liveOperations)[number], { name: 'get_live_state' }>['output']
>;

export interface Change {
  /** What to read again, such as `show.cues`, `rig.fixtures`, `library` or `tokens`. */
  resources: string[];
  /** The last few operations behind it. */
  causes: { operation: string; surface: string; name: string }[];
  /** As get_live_state gives it. */
  live: LiveState;
  showMode: boolean;
  showRunning: string | null;
}

/** Where the LEDs hang whose colours the frames hold, a pixel for each. */
export interface LedLayout {
  width: number;
  height: number;
  /** In base64, as little-endian 16-bit numbers: x, y and diameter of each, in 65,535ths of the longer side. */
  dots: string;
}

type Id = z.infer<typeof messageIdSchema>;

export type ServerMessage =
  | { type: 'hello'; version: string; name: string; scopes: readonly string[] }
  | { type: 'heartbeat' }
  /** With null, the frames that follow are pictures again. */
  | { type: 'leds'; layout: LedLayout | null }
  | ({ type: 'change' } & Change)
  /** The `png` of a picture is in base64. */
  | { type: 'result'; id?: Id; data: unknown; etag: string; dryRun?: true }
  | { type: 'error'; id?: Id; problem: Problem };
