import { z } from 'zod';
import { audioSettingsSchema, DEFAULT_AUDIO_SETTINGS } from '../audio/schema.ts';
import {
  allowedSendersSchema,
  DEFAULT_CONTROLLER_SETTINGS,
  dmxInputSettingsSchema,
  midiSettingsSchema,
  oscSettingsSchema,
} from '../controllers/settings-schema.ts';

const fadeSeconds = z.number().min(0).max(30);

export const mcpSettingsSchema = z.strictObject({
  enabled: z.boolean(),
  port: z.int().min(1024).max(65535),
  readOnly: z.boolean(),
  remote: z.boolean().describe('Accept other machines, with a token'),
});
export type McpSettings = z.infer<typeof mcpSettingsSchema>;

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
  mcp: mcpSettingsSchema,
  audio: audioSettingsSchema,
  osc: oscSettingsSchema,
  midi: midiSettingsSchema,
  dmxInput: dmxInputSettingsSchema,
  allowedSenders: allowedSendersSchema.describe(
    'Other machines that may send OSC or DMX: 10.0.0.5, 10.0.0.0/24',
  ),
});
export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = {
  sourceSwitchFadeSeconds: 0,
  paletteFadeSeconds: 1,
  requireKey: false,
  mcpLive: false,
  allowedHosts: [],
  mcp: { enabled: true, port: 8790, readOnly: false, remote: false },
  audio: DEFAULT_AUDIO_SETTINGS,
  ...DEFAULT_CONTROLLER_SETTINGS,
  allowedSenders: [],
};

/** They decide who may do what. Changing one takes all four scopes, and undo leaves them alone. */
export const GUARDED_SETTINGS = [
  'requireKey',
  'mcpLive',
  'allowedHosts',
  'mcp',
  'allowedSenders',
] as const satisfies (keyof Settings)[];

/** Any of the settings, and of a group any of its fields. */
export const settingsChangesSchema = settingsSchema
  .extend({
    mcp: mcpSettingsSchema.partial().describe('The built-in MCP server. A change restarts it'),
    audio: audioSettingsSchema.partial(),
    osc: oscSettingsSchema.partial(),
    midi: midiSettingsSchema.partial(),
    dmxInput: dmxInputSettingsSchema.partial(),
  })
  .partial();

export function changeSettings(settings: Settings, changes: z.infer<typeof settingsChangesSchema>): Settings {
  return {
    ...settings,
    ...changes,
    mcp: { ...settings.mcp, ...changes.mcp },
    audio: { ...settings.audio, ...changes.audio },
    osc: { ...settings.osc, ...changes.osc },
    midi: { ...settings.midi, ...changes.midi },
    dmxInput: { ...settings.dmxInput, ...changes.dmxInput },
  };
}
