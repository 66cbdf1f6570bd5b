import { z } from 'zod';
import { entrySchema, placeSchema } from '../../engine/schedule/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { warningsSchema } from './cues.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const given = entrySchema.omit({ id: true, creator: true });
const timeSchema = z.object({
  time: z.string().describe('In ISO 8601 and UTC'),
  localTime: z.string().describe("As the clocks of the schedule's time zone read"),
});
const entryViewSchema = entrySchema.extend({
  creator: entrySchema.shape.creator.pick({ name: true, scopes: true }),
  nextRun: timeSchema.nullable(),
  warnings: warningsSchema,
});

export const scheduleOperations = [
  defineOperation({
    name: 'get_schedule',
    description:
      "Reads the schedule's time zone and location, the time there, and its entries with their next runs.",
    method: 'GET',
    route: '/schedule',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: z.object({ ...placeSchema.shape, now: timeSchema, ...listOf(entryViewSchema).shape }),
    resource: 'schedule',
  }),
  defineOperation({
    name: 'list_schedule_runs',
    description:
      'Lists what the schedule will run next, in order. Use it to check entries, also for another date.',
    method: 'GET',
    route: '/schedule/runs',
    scope: 'read',
    input: z.strictObject({
      after: z.iso
        .datetime({ offset: true })
        .optional()
        .describe('Such as 2027-03-28T00:00:00Z. By default now'),
      count: z.int().min(1).max(200).default(20),
    }),
    output: z.object({
      timeZone: z.string(),
      runs: z.array(timeSchema.extend({ id: z.string(), name: z.string(), operations: z.array(z.string()) })),
    }),
    resource: 'schedule',
  }),
  defineOperation({
    name: 'update_schedule',
    description:
      "Sets the schedule's time zone, and the location that sunrise and sunset need. That moves every entry, so it " +
      'takes the scopes that they run with.',
    method: 'PATCH',
    route: '/schedule',
    scope: 'configure',
    input: placeSchema.partial(),
    output: placeSchema,
    resource: 'schedule',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'create_schedule_entry',
    description:
      'Runs operations at a time of day, on dates, or around sunrise and sunset. They run with the scopes that you ' +
      'hold now, so without "live" they are refused while a show is running.',
    method: 'POST',
    route: '/schedule/entries',
    scope: 'configure',
    input: given.partial({ enabled: true, catchUp: true }),
    output: entryViewSchema,
    resource: 'schedule',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_schedule_entry',
    description:
      'Edits an entry; what is left out stays, and when and actions are replaced whole. From then on it runs with ' +
      'your scopes.',
    method: 'PATCH',
    route: '/schedule/entries/:id',
    scope: 'configure',
    input: z.strictObject({ id: idSchema, ...given.partial().shape }),
    output: entryViewSchema,
    resource: 'schedule',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_schedule_entry',
    description: 'Deletes an entry of the schedule. What it has set stays.',
    method: 'DELETE',
    route: '/schedule/entries/:id',
    scope: 'configure',
    input: z.strictObject({ id: idSchema }),
    output: z.object({ id: z.string(), name: z.string() }),
    resource: 'schedule',
    destructive: true,
    idempotent: true,
  }),
];
