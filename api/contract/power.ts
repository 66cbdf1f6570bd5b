import { z } from 'zod';
import {
  DEFAULT_MILLIAMPS_PER_CHANNEL,
  powerBudgetSchema,
  powerReadingSchema,
} from '../../engine/power/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

const { shape } = powerBudgetSchema;

const draw = {
  milliampsPerChannel: shape.milliampsPerChannel.default(DEFAULT_MILLIAMPS_PER_CHANNEL),
  idleMilliampsPerLed: shape.idleMilliampsPerLed.default(0),
};

export const powerOperations = [
  defineOperation({
    name: 'estimate_power',
    description:
      'Estimates the current of each DMX output, now and at most. It needs no budget: call it to size a supply.',
    method: 'GET',
    route: '/power-estimate',
    scope: 'read',
    input: z.strictObject(draw),
    output: z.strictObject({
      outputs: z.array(
        z.strictObject({
          id: idSchema,
          name: z.string(),
          leds: z.int(),
          amps: z.number().describe('For a frame as it was sent'),
          fullAmps: z.number().describe('With every colour of every LED at full, and no cap or budget'),
        }),
      ),
    }),
    resource: 'rig',
  }),
  defineOperation({
    name: 'list_power_budgets',
    description:
      'Lists the power budgets, each with its estimated current now and whether it is dimming the lights. Call ' +
      'it when bright looks come out darker than expected.',
    method: 'GET',
    route: '/power-budgets',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(
      powerBudgetSchema.extend({
        ...powerReadingSchema.shape,
        leds: z.int().describe('How many patched LEDs it feeds'),
      }),
    ),
    resource: 'rig',
  }),
  defineOperation({
    name: 'create_power_budget',
    description:
      'Keeps the current of an output or a power supply under maxAmps, by dimming all that it feeds alike. Name ' +
      'the outputs, fixtures, groups or tags that it feeds. It holds for scenes, overrides and tests too.',
    method: 'POST',
    route: '/power-budgets',
    scope: 'configure',
    input: powerBudgetSchema.omit({ id: true }).extend({
      ...draw,
      outputs: shape.outputs.default([]),
      fixtures: shape.fixtures.default([]),
      groups: shape.groups.default([]),
      tags: shape.tags.default([]),
    }),
    output: powerBudgetSchema,
    resource: 'rig',
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'update_power_budget',
    description: 'Edits a power budget; what is left out stays, and a list replaces the stored one whole.',
    method: 'PATCH',
    route: '/power-budgets/:id',
    scope: 'configure',
    input: powerBudgetSchema.partial().extend({ id: idSchema }),
    output: powerBudgetSchema,
    resource: 'rig',
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'delete_power_budget',
    description: 'Deletes a power budget. What it fed may then draw its full current at once.',
    method: 'DELETE',
    route: '/power-budgets/:id',
    scope: 'configure',
    input: z.strictObject({ id: idSchema }),
    output: z.object({ id: z.string() }),
    resource: 'rig',
    destructive: true,
    idempotent: true,
  }),
];
