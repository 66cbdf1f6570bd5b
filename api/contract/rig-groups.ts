import { z } from 'zod';
import { groupSchema } from '../../engine/rig/schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';
import { clearable } from './rig-fixtures.ts';

const { id, name, fixtures, region, sampling } = groupSchema.shape;

const groupSummarySchema = groupSchema.omit({ fixtures: true }).extend({ fixtureCount: z.int() });

export const groupOperations = [
  defineOperation({
    name: 'create_group',
    description:
      'Names some fixtures, to patch and control them together. With a region it also moves, scales, turns ' +
      'and flips them as one. A fixture may be in many groups, but in only one with a region or sampling.',
    method: 'POST',
    route: '/groups',
    scope: 'configure',
    input: z.strictObject({ name, fixtures, region, sampling }),
    output: groupSummarySchema,
    resource: 'rig.groups',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'list_groups',
    description: 'Lists the groups of fixtures. get_group gives their members.',
    method: 'GET',
    route: '/groups',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(groupSummarySchema),
    resource: 'rig.groups',
  }),
  defineOperation({
    name: 'get_group',
    description: 'Reads one group with the ids of its fixtures.',
    method: 'GET',
    route: '/groups/:id',
    scope: 'read',
    input: z.strictObject({ id }),
    output: groupSchema,
    resource: 'rig.groups',
  }),
  defineOperation({
    name: 'update_group',
    description: 'Changes the given fields of a group. Each is replaced whole, and null clears one.',
    method: 'PATCH',
    route: '/groups/:id',
    scope: 'configure',
    input: z.strictObject({
      id,
      name: name.optional(),
      fixtures: fixtures.optional(),
      ...clearable({ region, sampling }),
    }),
    output: groupSummarySchema,
    resource: 'rig.groups',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_group',
    description: 'Removes a group. Its fixtures stay, and their regions refer to the whole canvas again.',
    method: 'DELETE',
    route: '/groups/:id',
    scope: 'configure',
    input: z.strictObject({ id }),
    output: z.strictObject({ id }),
    resource: 'rig.groups',
    destructive: true,
    idempotent: true,
  }),
];
