import { z } from 'zod';
import { idSchema, nameSchema } from '../show/text-schema.ts';

export const MAX_POWER_BUDGETS = 2000;
export const DEFAULT_MILLIAMPS_PER_CHANNEL = 20;

const membersSchema = z.array(nameSchema).max(100_000);

/** A supply, fuse or controller that must not be asked for more than `maxAmps`. */
export const powerBudgetSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  maxAmps: z.number().positive().max(1_000_000),
  milliampsPerChannel: z.number().positive().max(100_000).describe('What one colour of one LED draws at 255'),
  idleMilliampsPerLed: z.number().min(0).max(100_000).describe('What a dark LED draws: about 1 for a WS2812'),
  outputs: membersSchema.describe('Ids. It feeds everything patched to them'),
  fixtures: membersSchema.describe('Ids'),
  groups: membersSchema.describe('Ids'),
  tags: membersSchema,
});
export type PowerBudget = z.infer<typeof powerBudgetSchema>;

export const powerBudgetsSchema = z.array(powerBudgetSchema).max(MAX_POWER_BUDGETS);

export const powerReadingSchema = z.strictObject({
  wantedAmps: z.number().describe('The estimate for the last frame, had it not been limited'),
  amps: z.number().describe('The estimate for the last frame as it was sent'),
  limiting: z.boolean(),
  scale: z.number().describe('What levels were multiplied by; 1 when not limiting'),
});
export type PowerReading = z.infer<typeof powerReadingSchema>;
