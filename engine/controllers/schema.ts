import { z } from 'zod';
import { addressSchema } from '../parameters/schema.ts';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const MAX_MAPPINGS = 5000;
export const LONGEST_OSC_ADDRESS = 1000;

const sevenBits = z.int().min(0).max(127);
const midiFields = {
  channel: z.int().min(1).max(16),
  device: nameSchema.optional().describe('As get_controller_status names it. By default any'),
};

export const triggerSchema = z.discriminatedUnion('kind', [
  z.strictObject({
    kind: z.literal('osc'),
    address: z
      .string()
      .max(LONGEST_OSC_ADDRESS)
      .regex(/^\/\P{Cc}*$/u, 'An OSC address begins with /'),
    argument: z.int().min(1).max(16).default(1).describe('Which value of the message, as for an XY pad'),
    max: z.number().positive().default(1).describe('What the control sends at full'),
  }),
  z.strictObject({ kind: z.enum(['note', 'cc', 'program']), number: sevenBits, ...midiFields }),
  z.strictObject({ kind: z.literal('bend'), ...midiFields }),
]);
export type Trigger = z.infer<typeof triggerSchema>;

const commandSchema = z.strictObject({
  operation: z.string().max(100).describe('The name of one with the scope "control", such as go_cue'),
  input: z.record(z.string(), z.unknown()).default({}),
});
export type Command = z.infer<typeof commandSchema>;

const parameterActionSchema = z.strictObject({
  kind: z.literal('parameter'),
  address: addressSchema,
  mode: z
    .enum(['fader', 'toggle', 'momentary'])
    .optional()
    .describe('By default notes and program changes toggle, and the rest are faders'),
  from: z.number().optional().describe('The value at the bottom, or when off. By default the least'),
  to: z.number().optional().describe('The value at the top, or when on. By default the greatest'),
  softTakeover: z.boolean().optional().describe('A fader does nothing until it meets the current value'),
});
export type ParameterAction = z.infer<typeof parameterActionSchema>;

export const actionSchema = z.discriminatedUnion('kind', [
  parameterActionSchema,
  commandSchema.extend({
    kind: z.literal('operation'),
    onRelease: commandSchema.optional().describe('Runs when the button is let go'),
  }),
]);
export type Action = z.infer<typeof actionSchema>;

export const mappingSchema = z.strictObject({
  id: idSchema,
  name: nameSchema.optional(),
  trigger: triggerSchema,
  action: actionSchema,
  feedback: z
    .union([z.boolean(), z.strictObject({ off: sevenBits, on: sevenBits })])
    .optional()
    .describe('False sends none. For MIDI, the values that set the LED: by default 0 and 127'),
});
export type Mapping = z.infer<typeof mappingSchema>;

export const controllersSchema = z.strictObject({ mappings: z.array(mappingSchema).max(MAX_MAPPINGS) });
export type ControllerSetUp = z.infer<typeof controllersSchema>;

export const NO_CONTROLLERS: ControllerSetUp = { mappings: [] };
