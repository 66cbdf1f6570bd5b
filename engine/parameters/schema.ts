import { z } from 'zod';
import { nameSchema } from '../show/text-schema.ts';

export const MAX_CONTROL_VALUES = 256;

export const addressSchema = z
  .string()
  .trim()
  .min(1)
  .max(900)
  .describe('Such as source/scale, effect/ID/mix, layer/ID/opacity, composition/hue or group/NAME/pan');

export const parameterViewSchema = z.object({
  address: z.string().describe('In its stable spelling'),
  min: z.number(),
  max: z.number(),
  whole: z.boolean().describe('It takes whole numbers only. A switch takes 0 and 1'),
  options: z.array(z.number()).optional().describe("A menu's values, in the order that levels go through"),
  value: z.number().nullable().describe('As set, without modulation. Null for an attribute that is not set'),
  level: z.number().nullable().describe('Where the value lies in the range, from 0 to 1'),
});
export type ParameterView = z.infer<typeof parameterViewSchema>;

/** Named numbers for modulators to read. Two lists, so that a moving value leaves the names as they are. */
export const controlValuesSchema = z
  .strictObject({
    names: z.array(nameSchema).max(MAX_CONTROL_VALUES),
    values: z.array(z.number().min(0).max(1)),
  })
  .refine(({ names, values }) => names.length === values.length, 'must have one value for each name');
export type ControlValues = z.infer<typeof controlValuesSchema>;

export const NO_CONTROL_VALUES: ControlValues = { names: [], values: [] };
