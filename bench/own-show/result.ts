import { z } from 'zod';

/** A show holds while fewer of its frames than this are repeated or missed. */
export const MOST_LATE_PERCENT = 1;

const trialSchema = z.object({
  name: z.string(),
  leds: z.number(),
  /** Drawing and sending, which run side by side: the mean and the p99 of each. */
  renderMs: z.number(),
  renderP99Ms: z.number(),
  outputMs: z.number(),
  outputP99Ms: z.number(),
  jitterP99Ms: z.number(),
  latePercent: z.number(),
  corePercent: z.number(),
  residentMb: z.number(),
});
export type Trial = z.infer<typeof trialSchema>;

/** What `ledloom bench --save` writes. */
export const resultSchema = z.object({
  version: z.literal(1),
  date: z.string(),
  machine: z.string(),
  fps: z.number().positive(),
  looks: z.array(trialSchema).min(1),
  /** The heaviest look on ever larger walls. */
  walls: z.array(trialSchema),
  warnings: z.array(z.string()),
});
export type Result = z.infer<typeof resultSchema>;

export const holds = ({ latePercent }: Trial) => latePercent < MOST_LATE_PERCENT;

export function heaviestOf(looks: Trial[]): Trial {
  const weight = (trial: Trial) => (holds(trial) ? trial.renderMs : 1e6 * trial.latePercent);
  return looks.reduce((most, each) => (weight(each) > weight(most) ? each : most));
}

/** The largest wall that held, if any was tried. */
export function mostLeds({ looks, walls }: Result): number | undefined {
  if (walls.length === 0) return undefined;
  return Math.max(looks[0]!.leds, ...walls.filter(holds).map(({ leds }) => leds));
}

export const sameIn = (saved: Result | undefined, { name }: Trial) =>
  saved && [...saved.looks, ...saved.walls].find((each) => each.name === name);
