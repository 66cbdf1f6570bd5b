import { z } from 'zod';
import { outputHealthSchema, outputPresetSchema, outputSchema } from '../../engine/rig/output-schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const { id, name, protocol, sync, ...optionalFields } = outputSchema.shape;

type Nullable<Shape extends z.ZodRawShape> = { [Field in keyof Shape]: z.ZodNullable<Shape[Field]> };
const clearableFields = Object.fromEntries(
  Object.entries(optionalFields).map(([field, schema]) => [field, schema.nullable()]),
) as Nullable<typeof optionalFields>;

export const outputOperations = [
  defineOperation({
    name: 'create_dmx_output',
    toolset: 'setup',
    description:
      'Adds an Art-Net, sACN or DDP output. It sends only where it says, and only once fixtures are patched ' +
      "to its id with create_fixtures. Give a controller's preset or a protocol, and a host.",
    method: 'POST',
    route: '/dmx-outputs',
    scope: 'configure',
    input: z.strictObject({
      name,
      preset: outputPresetSchema.shape.id
        .optional()
        .describe('Sets what the controller needs; list_dmx_output_presets has notes on each'),
      protocol: protocol.optional().describe('Needed without a preset'),
      ...optionalFields,
      sync: sync.default(false),
    }),
    output: outputSchema,
    resource: 'rig.outputs',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'list_dmx_outputs',
    toolset: 'setup',
    description: 'Lists the DMX outputs. get_dmx_output_health says whether their packets are getting out.',
    method: 'GET',
    route: '/dmx-outputs',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(outputSchema),
    resource: 'rig.outputs',
  }),
  defineOperation({
    name: 'list_dmx_output_presets',
    toolset: 'setup',
    description:
      'Lists the presets that create_dmx_output takes, with what to set on each controller and how to patch it.',
    method: 'GET',
    route: '/dmx-output-presets',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(outputPresetSchema),
  }),
  defineOperation({
    name: 'get_dmx_output',
    description: 'Reads one DMX output.',
    method: 'GET',
    route: '/dmx-outputs/:id',
    scope: 'read',
    input: z.strictObject({ id }),
    output: outputSchema,
    resource: 'rig.outputs',
  }),
  defineOperation({
    name: 'get_dmx_output_health',
    description:
      'Lists each DMX output with its counters and any trouble in reaching its destination. Call it when ' +
      'lights stay dark. UDP has no replies, so "sending" does not prove that a controller is there.',
    method: 'GET',
    route: '/dmx-output-health',
    scope: 'read',
    input: z.strictObject({
      ...listInput(),
      state: outputHealthSchema.shape.state.optional().describe('Only those in this state'),
    }),
    output: listOf(z.strictObject({ id, name, ...outputHealthSchema.shape })),
  }),
  defineOperation({
    name: 'update_dmx_output',
    toolset: 'setup',
    description:
      'Changes the given fields of a DMX output; null clears one. Without host and delivery it keeps its ' +
      'patch and stops sending. A destination that is left goes dark.',
    method: 'PATCH',
    route: '/dmx-outputs/:id',
    scope: 'configure',
    input: z.strictObject({
      id,
      name: name.optional(),
      protocol: protocol.optional(),
      ...clearableFields,
      sync: sync.optional(),
    }),
    output: outputSchema,
    resource: 'rig.outputs',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_dmx_output',
    toolset: 'setup',
    description: 'Removes a DMX output, and its lights go dark. One with fixtures needs unpatch: true.',
    method: 'DELETE',
    route: '/dmx-outputs/:id',
    scope: 'configure',
    input: z.strictObject({
      id,
      unpatch: z.boolean().default(false).describe('Keep its fixtures, without their addresses'),
    }),
    output: z.strictObject({ id }),
    resource: 'rig.outputs',
    destructive: true,
    idempotent: true,
  }),
];
