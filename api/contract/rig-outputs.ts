import { z } from 'zod';
import { outputHealthSchema, outputSchema } from '../../engine/rig/output-schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const { id, name, protocol, host, port, sync, priority, syncUniverse, splitPixels } = outputSchema.shape;

export const outputOperations = [
  defineOperation({
    name: 'create_dmx_output',
    toolset: 'setup',
    description:
      'Adds an Art-Net, sACN or DDP output to one controller. It sends only to its host, and only once ' +
      'fixtures are patched to its id with create_fixtures. Use DDP for WLED.',
    method: 'POST',
    route: '/dmx-outputs',
    scope: 'configure',
    input: z.strictObject({
      name,
      protocol,
      host,
      port,
      sync: sync.default(false),
      priority,
      syncUniverse,
      splitPixels,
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
      'Lists each DMX output with its packet count and any trouble in reaching its host. Call it when ' +
      'lights stay dark. UDP has no replies, so "sending" does not prove that a controller is there.',
    method: 'GET',
    route: '/dmx-output-health',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(z.strictObject({ id, name, ...outputHealthSchema.shape })),
  }),
  defineOperation({
    name: 'update_dmx_output',
    toolset: 'setup',
    description:
      'Changes the given fields of a DMX output; null clears one. Without a host it keeps its patch and ' +
      'stops sending. A destination that is left goes dark.',
    method: 'PATCH',
    route: '/dmx-outputs/:id',
    scope: 'configure',
    input: z.strictObject({
      id,
      name: name.optional(),
      protocol: protocol.optional(),
      host: host.nullable(),
      port: port.nullable(),
      sync: sync.optional(),
      priority: priority.nullable(),
      syncUniverse: syncUniverse.nullable(),
      splitPixels,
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
