import { z } from 'zod';
import { chaseRunSchema } from '../chases/schema.ts';
import type { RunningTest } from '../commissioning/schema.ts';
import { curveSchema, fadeSecondsSchema, intervalSchema, quantizeSchema } from '../cues/schema.ts';
import { BLANK_DIRECT, directSchema, sceneRecallSchema } from '../direct/schema.ts';
import { BLANK_LOOK, levelSchema, lookSchema, stageSchema } from '../looks/schema.ts';
import { controlValuesSchema, NO_CONTROL_VALUES } from '../parameters/schema.ts';
import { marksSchema } from '../schedule/schema.ts';
import { idSchema } from '../show/text-schema.ts';
import { tempoSchema } from '../tempo/schema.ts';
import { timelineRunSchema } from '../timelines/schema.ts';

/** The controls that cues leave alone. */
export const mastersSchema = z.strictObject({
  dimmer: levelSchema,
  blackout: z.boolean(),
  speed: z.number().min(0).max(10).describe('1 is normal, 0 freezes.'),
});

export const cruiseSettingsSchema = z.strictObject({
  every: intervalSchema,
  order: z.enum(['in-order', 'shuffle']),
  fadeSeconds: fadeSecondsSchema.nullable().describe("Replaces each cue's own fade time, unless null."),
});
export type CruiseSettings = z.infer<typeof cruiseSettingsSchema>;

export const cruiseStateSchema = z.enum(['off', 'playing', 'paused']);

const cruiseSchema = cruiseSettingsSchema.extend({
  state: cruiseStateSchema,
  /** Who started it last, and so may stop it while a show runs. */
  owner: z.string().optional(),
  /** The wait for the next step never counts from before this time. */
  since: z.number(),
  /** Decides the next shuffled cue, so that every plan queues the same ones. */
  seed: z.int(),
  /** The cues of this round of the shuffle. */
  played: z.array(idSchema),
});
export type Cruise = z.infer<typeof cruiseSchema>;

/** What is on the wall and what follows it. Always the target: fades are playback's business. */
const deckSchema = z.strictObject({
  take: z.strictObject({
    id: z.int(),
    fade: z.strictObject({ seconds: fadeSecondsSchema, curve: curveSchema }),
    transition: stageSchema.optional(),
    quantize: quantizeSchema,
    startedAt: z.number().nullable(),
  }),
  look: lookSchema,
  /** How often each event parameter has been pressed in this take. `stage` is null for the base source. */
  presses: z.array(z.strictObject({ stage: idSchema.nullable(), name: z.string(), count: z.int() })),
  /** The time that the call which chose the palette asked for; null means the setting's. */
  paletteFadeSeconds: fadeSecondsSchema.nullable(),
  /** The cue that the look came from. */
  cue: idSchema.nullable(),
  /** The cue that next counts from. It outlasts `cue` when the source is changed or the cue deleted. */
  position: idSchema.nullable(),
  page: idSchema.nullable(),
  /** Armed when its cue is fired, so that editing the show never sets one off. */
  followOn: z.strictObject({ cue: idSchema, after: intervalSchema }).nullable(),
  /** A fired cue's scenes, which wait for its take to start. */
  dueScenes: sceneRecallSchema.nullable(),
  cruise: cruiseSchema,
  /** For each timeline or chase that runs, the position up to which its cues have been fired. */
  cursors: z.array(z.strictObject({ id: idSchema, position: z.number() })),
});
export type Deck = z.infer<typeof deckSchema>;

/** Who switched it on. `owner` tells them from others of the same name. */
const showModeSchema = z.strictObject({
  name: z.string(),
  surface: z.string(),
  owner: z.string(),
  since: z.string(),
});

export const liveSchema = z.strictObject({
  showMode: showModeSchema.nullable(),
  deck: deckSchema,
  masters: mastersSchema,
  tempo: tempoSchema,
  direct: directSchema,
  controls: controlValuesSchema,
  timelines: z.array(timelineRunSchema),
  chases: z.array(chaseRunSchema),
  scheduleMarks: marksSchema,
});
/** A test pattern is never stored, so it has no place in the schema. */
export type Live = z.infer<typeof liveSchema> & { test?: RunningTest };

export const BLANK_LIVE: Live = {
  deck: {
    take: { id: 1, fade: { seconds: 0, curve: 'linear' }, quantize: 'off', startedAt: null },
    look: BLANK_LOOK,
    presses: [],
    paletteFadeSeconds: null,
    cue: null,
    position: null,
    page: null,
    followOn: null,
    dueScenes: null,
    cursors: [],
    cruise: {
      state: 'off',
      every: { seconds: 30 },
      order: 'in-order',
      fadeSeconds: null,
      since: 0,
      seed: 0,
      played: [],
    },
  },
  masters: { dimmer: 1, blackout: false, speed: 1 },
  tempo: { grid: { bpm: 120, beat: 0, time: 0 }, taps: [] },
  showMode: null,
  direct: BLANK_DIRECT,
  controls: NO_CONTROL_VALUES,
  timelines: [],
  chases: [],
  scheduleMarks: [],
};
