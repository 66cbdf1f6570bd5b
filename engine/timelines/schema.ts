import { z } from 'zod';
import { fadeSecondsSchema } from '../cues/schema.ts';
import { CURVES } from '../fades/curves.ts';
import { addressSchema } from '../parameters/schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const MAX_TIMELINES = 1000;
export const MAX_TRACKS = 256;
export const MAX_KEYFRAMES = 20_000;
export const MAX_TRIGGERS = 20_000;
export const MAX_TIMELINE_RUNS = 64;
export const SHORTEST_SECONDS = 0.1;
export const DAY_SECONDS = 86_400;

export const positionSchema = z.number().min(0).max(DAY_SECONDS);

export const toMilliseconds = (seconds: number) => Math.round(seconds * 1000) / 1000;
/** Stable, so that two keyframes at one time stay a jump from the first to the second. */
const inOrder = <Item extends { time: number }>(items: Item[]) => items.toSorted((a, b) => a.time - b.time);

/** How far the value has come from one keyframe to the next, at each share of the way short of arrival. */
export const EASINGS = { ...CURVES, step: () => 0 };

export const keyframeSchema = z.strictObject({
  time: positionSchema,
  value: z.number(),
  curve: z
    .enum(Object.keys(EASINGS) as (keyof typeof EASINGS)[])
    .default('linear')
    .describe('The way from the keyframe before; step jumps on arrival'),
});
export type Keyframe = z.infer<typeof keyframeSchema>;

export const trackSchema = z.strictObject({
  address: addressSchema,
  keyframes: z.array(keyframeSchema).min(1).max(MAX_KEYFRAMES).overwrite(inOrder),
});
export type Track = z.infer<typeof trackSchema>;

/** The show holds a cue's id, and the API its number. */
export const triggersOf = <Cue extends z.ZodType>(cue: Cue) =>
  z
    .array(
      z.strictObject({
        time: positionSchema.overwrite(toMilliseconds),
        cue,
        fadeSeconds: fadeSecondsSchema.optional().describe("By default the cue's own"),
      }),
    )
    .max(MAX_TRIGGERS);

export const timelineSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  seconds: z.number().min(SHORTEST_SECONDS).max(DAY_SECONDS).overwrite(toMilliseconds).describe('Its length'),
  loop: z.boolean(),
  atEnd: z.enum(['keep', 'release']).describe('keep leaves the last values as if they were set by hand'),
  timeCodeStart: positionSchema.describe('The time code of its start, in seconds: 3600 is 01:00:00:00'),
  tracks: z.array(trackSchema).max(MAX_TRACKS),
  cues: triggersOf(idSchema).overwrite(inOrder),
});
export type Timeline = z.infer<typeof timelineSchema>;

/** It stood at `position` when the engine's clock read `time`. */
const clockSchema = z.strictObject({ position: z.number(), time: z.number(), running: z.boolean() });
export type Clock = z.infer<typeof clockSchema>;

export const timelineRunSchema = z.strictObject({
  id: idSchema,
  /** Null while it waits for time code. */
  clock: clockSchema.nullable(),
  /** The clock's `time` as a date, in milliseconds, which unlike it outlasts a restart. */
  date: z.number(),
  followsTimeCode: z.boolean(),
  /** `owner` tells them from others of the same name. */
  startedBy: z.strictObject({ name: z.string(), surface: z.string(), owner: z.string() }),
});
export type TimelineRun = z.infer<typeof timelineRunSchema>;
