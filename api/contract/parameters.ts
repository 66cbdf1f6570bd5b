import { z } from 'zod';
import { levelSchema } from '../../engine/looks/schema.ts';
import { addressSchema, parameterViewSchema } from '../../engine/parameters/schema.ts';
import { nameSchema } from '../../engine/show/text-schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

export const parameterOperations = [
  defineOperation({
    name: 'list_parameters',
    description:
      'Lists the address, range and value of every number of the live look, the masters and the control values. ' +
      "A fixture attribute's address is fixture/NAME/pan, group/NAME/pan or tag/NAME/pan.",
    method: 'GET',
    route: '/live/parameters',
    scope: 'read',
    input: z.strictObject(listInput(200)),
    output: listOf(parameterViewSchema),
    resource: 'live',
  }),
  defineOperation({
    name: 'get_parameter',
    description: 'Reads the range and value of one number by its address, which may be a fixture attribute.',
    method: 'GET',
    route: '/live/parameter',
    scope: 'read',
    input: z.strictObject({ address: addressSchema }),
    output: parameterViewSchema,
    resource: 'live',
  }),
  defineOperation({
    name: 'set_parameter',
    description:
      'Sets any one number by its address: of the source, an effect, a layer, the composition, the masters or a ' +
      'fixture attribute. Give a value, or a level across its range. list_parameters gives the addresses.',
    method: 'PUT',
    route: '/live/parameter',
    scope: 'control',
    input: z.strictObject({
      address: addressSchema,
      value: z.number().optional(),
      level: levelSchema.optional().describe('0 is the least value and 1 the greatest'),
    }),
    output: parameterViewSchema,
    resource: 'live',
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'set_control_value',
    description:
      'Sets a named number from 0 to 1, which modulators of the kind "control" read. Cues leave it alone, so one ' +
      'knob can do something different in each. A name that is not set reads as 0.',
    method: 'PUT',
    route: '/live/control-values',
    scope: 'control',
    input: z.strictObject({ name: nameSchema, value: levelSchema.nullable().describe('Null forgets it') }),
    output: z.object({ name: z.string(), value: z.number() }),
    resource: 'live.controls',
    destructive: false,
    idempotent: true,
  }),
];
