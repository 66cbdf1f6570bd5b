import { z } from 'zod';
import {
  fixtureTypeSchema,
  typeDraftSchema,
  typeIdSchema as id,
  typeSummarySchema,
} from '../../engine/fixture-types/schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const newIdSchema = id
  .regex(/^[\p{L}\p{N}-]+\/[\p{L}\p{N}-]+$/u, 'Expected maker/model in letters, digits and hyphens')
  .describe('By default made from the manufacturer and the name');

export const fixtureTypeOperations = [
  defineOperation({
    name: 'search_fixture_types',
    toolset: 'setup',
    description:
      "Finds built-in, imported and users' fixture types by maker, model or category, with each mode's " +
      'footprint. Give the id and a mode to create_fixtures. import_file adds types from files.',
    method: 'GET',
    route: '/fixture-types',
    scope: 'read',
    input: z.strictObject({
      ...listInput(25),
      footprint: z.int().min(1).optional().describe('Only types with a mode of this many channels'),
    }),
    output: listOf(typeSummarySchema.extend({ builtIn: z.boolean() })),
    resource: 'typeLibrary',
  }),
  defineOperation({
    name: 'get_fixture_type',
    description: "Reads a fixture type with each mode's channels, rest values and emitters.",
    method: 'GET',
    route: '/fixture-types/:id',
    scope: 'read',
    input: z.strictObject({
      id,
      mode: z.string().max(200).optional().describe('Only the mode of this name'),
    }),
    output: fixtureTypeSchema,
    resource: 'typeLibrary',
  }),
  defineOperation({
    name: 'create_fixture_type',
    description:
      'Adds a fixture type from its DMX chart. A channel needs only its attribute; give `rest` where 0 would ' +
      'keep the fixture dark, as on many shutters. Try search_fixture_types first.',
    method: 'POST',
    route: '/fixture-types',
    scope: 'configure',
    input: typeDraftSchema.extend({ id: newIdSchema.optional() }),
    output: typeSummarySchema,
    resource: 'typeLibrary',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_fixture_type',
    description:
      'Changes the given fields of a type that is not built in; `modes` is replaced whole. Its fixtures follow at ' +
      'once. It is refused if one of them would lose its mode or overlap another.',
    method: 'PATCH',
    route: '/fixture-types/:id',
    scope: 'configure',
    input: typeDraftSchema.partial().extend({ id }),
    output: typeSummarySchema,
    resource: 'typeLibrary',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_fixture_type',
    description: 'Deletes a fixture type that is not built in and that no fixture uses.',
    method: 'DELETE',
    route: '/fixture-types/:id',
    scope: 'configure',
    input: z.strictObject({ id }),
    output: z.strictObject({ id }),
    resource: 'typeLibrary',
    destructive: true,
    idempotent: true,
  }),
];
