import { z } from 'zod';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const MAX_ENTRIES = 500;
export const MAX_ACTIONS = 50;
export const SUN_EVENTS = ['dawn', 'sunrise', 'sunset', 'dusk'] as const;
/** In the order of `Date.getUTCDay`. */
export const WEEKDAYS = ['sun', 'mon', 'tue', 'wed', 'thu', 'fri', 'sat'] as const;

const LEAP_YEAR = '2000-';
const dateSchema = z
  .string()
  .trim()
  .refine(
    (text) => z.iso.date().safeParse(text.length === 5 ? LEAP_YEAR + text : text).success,
    'must be a date such as 2027-12-31, or 12-31 for every year',
  );

export const whenSchema = z.strictObject({
  at: z
    .string()
    .trim()
    .toLowerCase()
    .regex(
      new RegExp(`^(([01]?\\d|2[0-3])(:[0-5]\\d){1,2}|${SUN_EVENTS.join('|')})$`),
      `must be a time from 00:00 to 23:59:59, or one of ${SUN_EVENTS.join(', ')}`,
    )
    .optional()
    .describe(`A time of day such as 18:30, or ${SUN_EVENTS.join(', ')}`),
  offsetMinutes: z.number().min(-720).max(720).optional().describe('Added to at: -30 is half an hour before'),
  cron: z
    .string()
    .trim()
    .max(200)
    .optional()
    .describe('In place of at: five fields, such as */15 18-22 * * *'),
  days: z.array(z.enum(WEEKDAYS)).min(1).max(7).optional(),
  dates: z.array(dateSchema).min(1).max(1000).optional().describe('2027-12-31, or 12-31 for every year'),
  except: z.array(dateSchema).max(1000).optional().describe('Dates on which it does not run'),
  from: dateSchema.optional().describe('The first date'),
  until: dateSchema.optional().describe('The last date. A season such as 11-15 to 01-06 runs over New Year'),
});
export type When = z.infer<typeof whenSchema>;

export const actionSchema = z.strictObject({
  operation: z.string().max(100).describe('The name of a write, such as go_cue'),
  input: z.record(z.string(), z.unknown()).default({}),
});
export type Action = z.infer<typeof actionSchema>;

export const entrySchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  enabled: z.boolean(),
  when: whenSchema,
  actions: z.array(actionSchema).min(1).max(MAX_ACTIONS).describe('Run in order'),
  catchUp: z.boolean().describe('After a restart or a jump of the clock, its last run is made up for'),
  /** Who stored it last. It runs with their rights, and `owner` tells them from others of the same name. */
  creator: z.strictObject({
    name: z.string(),
    owner: z.string(),
    hasToken: z.boolean(),
    scopes: z.array(z.string()),
  }),
});
export type Entry = z.infer<typeof entrySchema>;

export const placeSchema = z.strictObject({
  timeZone: z.string().trim().max(100).describe('Such as Europe/Berlin'),
  location: z
    .strictObject({ latitude: z.number().min(-90).max(90), longitude: z.number().min(-180).max(180) })
    .nullable()
    .describe('In degrees north and east, for the sun'),
});
export type Place = z.infer<typeof placeSchema>;

/** It belongs to the installation and not to a show, so it can open shows, and no show file can bring rights in. */
export const scheduleSchema = z.strictObject({
  /** Null until it is set, or the first entry pins the machine's time zone. */
  place: placeSchema.nullable(),
  entries: z.array(entrySchema).max(MAX_ENTRIES),
});
export type Schedule = z.infer<typeof scheduleSchema>;

export const BLANK_SCHEDULE: Schedule = { place: null, entries: [] };

/** When each part of the state was last set, in milliseconds of the wall clock, and whether by hand. */
export const marksSchema = z.array(
  z.strictObject({ subject: z.string(), time: z.number(), byHand: z.boolean() }),
);
export type Marks = z.infer<typeof marksSchema>;
