import { z } from 'zod';

const fadeSeconds = z.number().min(0).max(30);

export const settingsSchema = z.strictObject({
  sourceSwitchFadeSeconds: fadeSeconds.describe('Fade between sources, in seconds; 0 is a cut'),
  paletteFadeSeconds: fadeSeconds.describe('Crossfade between palettes, in seconds'),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = { sourceSwitchFadeSeconds: 0, paletteFadeSeconds: 1 };
