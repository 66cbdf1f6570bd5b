import { z } from 'zod';

const fadeSeconds = z.number().min(0).max(30);

export const settingsSchema = z.strictObject({
  sourceSwitchFadeSeconds: fadeSeconds.describe('Fade between sources, in seconds; 0 is a cut'),
  paletteFadeSeconds: fadeSeconds.describe('Crossfade between palettes, in seconds'),
  requireKey: z.boolean().describe('Calls from this machine need a token too'),
  mcpLive: z.boolean().describe('MCP calls without a token hold the scope "live"'),
  allowedHosts: z
    .array(
      z
        .string()
        .regex(
          /^[\w.-]{1,253}$|^[\da-f]*:[\da-f]*:[\da-f:]{1,35}$/i,
          'Give a name or an address, with no port',
        ),
    )
    .max(100)
    .describe("Names and addresses to accept as Host besides this machine's own, such as that of a proxy"),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  sourceSwitchFadeSeconds: 0,
  paletteFadeSeconds: 1,
  requireKey: false,
  mcpLive: false,
  allowedHosts: [],
};

/** They decide who may do what. Changing one takes all four scopes, and undo leaves them alone. */
export const GUARDED_SETTINGS = [
  'requireKey',
  'mcpLive',
  'allowedHosts',
] as const satisfies (keyof Settings)[];
