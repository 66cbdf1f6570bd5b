import { z } from 'zod';
import { cueNumberSchema } from '../../engine/cues/schema.ts';
import { parameterViewSchema } from '../../engine/parameters/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { positionSchema, timelineSchema, triggersOf } from '../../engine/timelines/schema.ts';
import { forceInput, removedFromSchema, warningsSchema } from './cues.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

export const allowLiveInput = z
  .boolean()
  .default(false)
  .describe('Go ahead although a timeline that plays changes');

const shownSchema = timelineSchema.extend({ cues: triggersOf(cueNumberSchema.describe("The cue's number")) });
const fields = shownSchema.omit({ id: true }).partial().shape;

export const transportSchema = z.object({
  id: z.string(),
  name: z.string(),
  state: z.enum(['stopped', 'playing', 'paused', 'waiting']).describe('waiting is for time code'),
  position: z.number().nullable().describe('In seconds'),
  followsTimeCode: z.boolean(),
});
const viewSchema = z.object({ ...shownSchema.shape, ...transportSchema.shape, warnings: warningsSchema });

const transport = { method: 'POST', scope: 'control', resource: 'live', destructive: false } as const;

export const timelineOperations = [
  defineOperation({
    name: 'list_timelines',
    description: 'Lists the timelines, and where each of them stands.',
    method: 'GET',
    route: '/timelines',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(viewSchema.omit({ tracks: true, cues: true, warnings: true })),
    resource: 'show.timelines',
  }),
  defineOperation({
    name: 'get_timeline',
    description:
      'Reads a timeline with its tracks and cue triggers, and what each track gives at a position.',
    method: 'GET',
    route: '/timelines/:id',
    scope: 'read',
    input: z.strictObject({
      id: idSchema,
      at: positionSchema.optional().describe('The position for values. By default the present one, or 0'),
    }),
    output: viewSchema.extend({ values: z.array(z.object({ address: z.string(), value: z.number() })) }),
    resource: 'show.timelines',
  }),
  defineOperation({
    name: 'list_track_parameters',
    description:
      'Lists the parameters that a new track of a timeline could drive, with their ranges: the masters, those of ' +
      'the live look and of its cues, and fixture attributes.',
    method: 'GET',
    route: '/timelines/:id/parameters',
    scope: 'read',
    input: z.strictObject({
      id: idSchema,
      driven: z.boolean().default(false).describe('List those that its tracks drive instead'),
      ...listInput(),
    }),
    output: listOf(
      parameterViewSchema.extend({
        owner: z.string().describe('The name of the effect, layer, group or the like'),
        name: z.string(),
      }),
    ),
    resource: 'show.timelines',
  }),
  defineOperation({
    name: 'create_timeline',
    description:
      'Stores a timeline: tracks of keyframes on parameter addresses, and cues to fire at set times. Without ' +
      'seconds it is as long as what it holds. Start it with play_timeline.',
    method: 'POST',
    route: '/timelines',
    scope: 'configure',
    input: z.strictObject({ ...fields, name: timelineSchema.shape.name }),
    output: viewSchema,
    resource: 'show.timelines',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_timeline',
    description:
      'Edits a timeline; what is left out stays, and tracks and cues replace the stored lists whole. While it ' +
      'plays this needs allowLive.',
    method: 'PATCH',
    route: '/timelines/:id',
    scope: 'configure',
    input: z.strictObject({ id: idSchema, ...fields, allowLive: allowLiveInput }),
    output: viewSchema,
    resource: 'show.timelines',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_timeline',
    description:
      'Deletes a timeline. While it plays this needs allowLive, and if the schedule uses it, force.',
    method: 'DELETE',
    route: '/timelines/:id',
    scope: 'configure',
    input: z.strictObject({ id: idSchema, force: forceInput, allowLive: allowLiveInput }),
    output: z.object({ id: z.string(), name: z.string(), removedFrom: removedFromSchema }),
    resource: 'show.timelines',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    ...transport,
    name: 'play_timeline',
    description:
      'Plays a timeline from a position, from where it is paused, or from its start; or has it chase MIDI or ' +
      'Art-Net time code. While it plays the show is running, so without the scope "live" you can only pause ' +
      'or stop it.',
    route: '/live/timelines/play',
    input: z.strictObject({
      id: idSchema,
      position: positionSchema.optional(),
      followTimeCode: z.boolean().default(false),
    }),
    output: transportSchema,
    idempotent: false,
  }),
  defineOperation({
    ...transport,
    name: 'pause_timeline',
    description: 'Holds a timeline where it is, with its values. It stops following time code.',
    route: '/live/timelines/pause',
    input: z.strictObject({ id: idSchema }),
    output: transportSchema,
    idempotent: true,
  }),
  defineOperation({
    ...transport,
    name: 'seek_timeline',
    description:
      'Moves a timeline, giving the values and the cue that playing there would. One that is not playing is ' +
      'then paused there.',
    route: '/live/timelines/seek',
    input: z.strictObject({ id: idSchema, position: positionSchema }),
    output: transportSchema,
    idempotent: true,
  }),
  defineOperation({
    ...transport,
    name: 'stop_timeline',
    description:
      'Ends a timeline, or without an id all. Its tracks let go, and the cue that is showing stays.',
    route: '/live/timelines/stop',
    input: z.strictObject({ id: idSchema.optional() }),
    output: z.object({ stopped: z.array(z.string()).describe('Ids') }),
    idempotent: true,
  }),
];
