import { z } from 'zod';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

export const HISTORY_SECONDS = 600;
/** From the least to the most serious. */
export const LOG_LEVELS = ['info', 'warning', 'error'] as const;
export type LogLevel = (typeof LOG_LEVELS)[number];
export const HEALTH_ROUTE = '/health';

const spread = (description: string) =>
  z.object({ mean: z.number(), p99: z.number(), max: z.number() }).nullable().describe(description);

const figuresSchema = z.object({
  rendered: z.int(),
  sent: z.int(),
  repeated: z.int().describe('Sent again because the next frame was late'),
  renderSeconds: spread('Drawing a frame and reading it back; null if none was drawn'),
  outputSeconds: spread('Merging, packing and sending a frame; null if none was sent'),
  jitterSeconds: spread('How long after its deadline the output began on a frame'),
});
export type Figures = z.infer<typeof figuresSchema>;

const logEntrySchema = z.object({
  id: z.int().describe('Counts up from 1 at each start'),
  time: z.string(),
  level: z.enum(LOG_LEVELS),
  event: z.string().describe('What kind of thing happened, such as engine_started'),
  message: z.string(),
  fields: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
export type LogEntry = z.infer<typeof logEntrySchema>;

export const monitorOperations = [
  defineOperation({
    name: 'get_health',
    description:
      'Succeeds while frames are being drawn and sent, and is refused with FRAME_LOOP_STALLED (503) when they ' +
      'are not. It is for probes, and needs no token. get_status says more.',
    method: 'GET',
    route: HEALTH_ROUTE,
    scope: 'read',
    input: z.strictObject({}),
    output: z.object({ healthy: z.literal(true) }),
  }),
  defineOperation({
    name: 'get_frame_timing',
    description:
      'Frame time, jitter and repeated frames, second by second, against the time that a frame may take. Use ' +
      'it when the lights stutter, or to see how much room a look leaves.',
    method: 'GET',
    route: '/frame-timing',
    scope: 'read',
    input: z.strictObject({
      seconds: z.int().min(1).max(HISTORY_SECONDS).default(10).describe('How far to look back'),
    }),
    output: z.object({
      fps: z.number(),
      budgetSeconds: z.number().describe('The time from one frame to the next'),
      total: figuresSchema.describe('Over all of the buckets'),
      buckets: z
        .array(figuresSchema.extend({ time: z.string().describe('When that second began') }))
        .describe('One for each whole second, the newest last'),
    }),
  }),
  defineOperation({
    name: 'list_log',
    description:
      'What the engine has reported since its start, newest first: starts, stops, warnings and errors. For who ' +
      'changed what, read the audit log.',
    method: 'GET',
    route: '/log',
    scope: 'read',
    input: z.strictObject({
      ...listInput(50),
      level: z.enum(LOG_LEVELS).default('info').describe('The least serious level to list'),
    }),
    output: listOf(logEntrySchema),
  }),
];
