import { z } from 'zod';
import { mappingSchema, triggerSchema } from '../../engine/controllers/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const inputStatusSchema = z.object({
  state: z.enum(['off', 'listening', 'failing']),
  problem: z.string().optional().describe('Such as a port that is in use. It is tried again by itself'),
  received: z.int().describe('Messages since the start'),
  malformed: z.int(),
  strangers: z.int().describe('Packets from senders that allowedSenders does not name'),
  lastStranger: z.string().optional(),
  failed: z.int().describe('Messages that could not be carried out'),
  lastFailure: z.string().optional(),
  lastHeard: triggerSchema.optional(),
});
export type InputStatus = z.infer<typeof inputStatusSchema>;

const controllerStatusSchema = z.object({
  osc: inputStatusSchema,
  midi: inputStatusSchema.extend({ devices: z.array(z.object({ name: z.string(), open: z.boolean() })) }),
  dmxInput: inputStatusSchema.omit({ lastHeard: true }).extend({
    desk: z.string().nullable().describe('The address of the desk in control; null while all are silent'),
  }),
});
export type ControllerStatus = z.infer<typeof controllerStatusSchema>;

const newMapping = mappingSchema.omit({ id: true });
const write = { scope: 'configure', resource: 'controllers', destructive: false } as const;

export const controllerOperations = [
  defineOperation({
    name: 'get_controller_status',
    description:
      'Tells whether OSC, MIDI and DMX input are listening, the MIDI devices, what was last heard and what went ' +
      'wrong. update_settings switches them on.',
    method: 'GET',
    route: '/controllers',
    scope: 'read',
    input: z.strictObject({}),
    output: controllerStatusSchema,
  }),
  defineOperation({
    name: 'list_mappings',
    description: 'Lists what each OSC address and MIDI control does. Mappings hold for every show.',
    method: 'GET',
    route: '/mappings',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(mappingSchema),
    resource: 'controllers',
  }),
  defineOperation({
    ...write,
    name: 'create_mapping',
    description:
      'Makes an OSC address or a MIDI note, controller or program change set a parameter or run a live control. ' +
      'It also needs the scopes "control" and "live". To pick the control by moving it, use learn_mapping.',
    method: 'POST',
    route: '/mappings',
    input: newMapping,
    output: mappingSchema,
    idempotent: false,
  }),
  defineOperation({
    ...write,
    name: 'learn_mapping',
    description:
      'Waits for the next OSC or MIDI control that is moved or pressed, and maps it to the action, in place of ' +
      'what it did before. It also needs the scopes "control" and "live".',
    method: 'POST',
    route: '/mappings/learn',
    input: newMapping.omit({ trigger: true }).extend({
      listenTo: z.enum(['osc', 'midi']).optional().describe('By default both'),
      waitSeconds: z.number().min(0).max(60).default(10),
      keep: z.boolean().default(false).describe("Keep the control's other mappings"),
    }),
    output: mappingSchema.extend({ replaced: z.array(mappingSchema) }),
    destructive: true,
    idempotent: false,
  }),
  defineOperation({
    ...write,
    name: 'update_mapping',
    description:
      'Replaces the parts of a mapping that are given. It also needs the scopes "control" and "live".',
    method: 'PATCH',
    route: '/mappings/:id',
    input: newMapping.partial().extend({ id: idSchema }),
    output: mappingSchema,
    idempotent: true,
  }),
  defineOperation({
    ...write,
    name: 'delete_mapping',
    description: 'Deletes an OSC or MIDI mapping.',
    method: 'DELETE',
    route: '/mappings/:id',
    input: z.strictObject({ id: idSchema }),
    output: mappingSchema,
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'export_desk_fixture',
    description: 'Gives the GDTF file with which a lighting desk patches Ledloom, for Art-Net or sACN input.',
    method: 'GET',
    route: '/controllers/desk-fixture',
    scope: 'read',
    input: z.strictObject({}),
    output: z.object({ name: z.string().describe('A name for the file'), base64: z.string() }),
  }),
];
