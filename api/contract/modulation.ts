import { z } from 'zod';
import { modulationSchema, modulatorInputSchema, modulatorSchema } from '../../engine/modulation/schema.ts';
import { reachSchema, wireSchema } from '../../engine/modulation/schema.ts';
import { addressSchema } from '../../engine/parameters/schema.ts';
import { idSchema } from '../../engine/show/text-schema.ts';
import { warningsSchema } from './cues.ts';
import { defineOperation } from './operation.ts';

const modulationView = modulationSchema.extend({ warnings: warningsSchema });
const resource = 'live.deck.look';

export const modulationOperations = [
  defineOperation({
    name: 'modulate_parameter',
    description:
      'Moves one parameter of the live look, or a fixture attribute, with an LFO, envelope, noise, step sequence, ' +
      'audio band or control value, such as {"address": "source/scale", "modulator": {"kind": "audio", "band": ' +
      '"bass"}, "range": [1, 3]}. It replaces what moved that parameter before. Keep it with record_cue.',
    method: 'POST',
    route: '/modulation/wires',
    scope: 'configure',
    input: z.strictObject({
      address: addressSchema,
      modulator: modulatorInputSchema.optional(),
      from: idSchema.optional().describe('Or the id of a modulator that the look already has'),
      ...reachSchema.shape,
      keep: z.boolean().default(false).describe("Keep the parameter's other wires, and apply after them"),
    }),
    output: z.object({ modulator: modulatorSchema, wire: wireSchema }),
    resource,
    destructive: false,
    idempotent: false,
  }),
  defineOperation({
    name: 'get_modulation',
    description: "Reads the live look's modulators, and the wires from them to parameters.",
    method: 'GET',
    route: '/modulation',
    scope: 'read',
    input: z.strictObject({}),
    output: modulationView,
    resource,
  }),
  defineOperation({
    name: 'set_modulation',
    description:
      "Replaces the live look's whole graph of modulators and wires. Modulators read each other by id; one that " +
      'keeps its id carries on without a jump. For one modulator on one parameter, use modulate_parameter.',
    method: 'PUT',
    route: '/modulation',
    scope: 'configure',
    input: modulationSchema,
    output: modulationView,
    resource,
    destructive: true,
    idempotent: true,
  }),
  defineOperation({
    name: 'update_modulator',
    description: 'Changes fields of a live modulator, such as its period or shape, and keeps the others.',
    method: 'PATCH',
    route: '/modulation/modulators/:id',
    scope: 'control',
    input: z.strictObject({
      id: idSchema,
      changes: z
        .looseObject({})
        .describe('Fields as in modulate_parameter, such as {"period": {"beats": 2}}'),
    }),
    output: modulatorSchema,
    resource,
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'update_wire',
    description:
      'Sets how far a live modulator moves a parameter. What is given replaces the range, depth and spread that the ' +
      'wire had; with none of them, it sweeps the whole range.',
    method: 'PUT',
    route: '/modulation/wires',
    scope: 'control',
    input: wireSchema.omit({ targetId: true }),
    output: wireSchema,
    resource,
    destructive: false,
    idempotent: true,
  }),
  defineOperation({
    name: 'remove_modulation',
    description:
      'Takes the wires off one parameter of the live look, with the modulators that served only it. Without an ' +
      'address it removes all modulation. Cues keep theirs.',
    method: 'DELETE',
    route: '/modulation',
    scope: 'configure',
    input: z.strictObject({ address: addressSchema.optional() }),
    output: modulationView,
    resource,
    destructive: true,
    idempotent: true,
  }),
];
