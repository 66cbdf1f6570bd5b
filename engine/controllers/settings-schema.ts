import { z } from 'zod';
import { nameSchema } from '../show/text-schema.ts';

/** How many channels a desk patches. */
export const DESK_FOOTPRINT = 19;

const port = z.int().min(1024).max(65535);

export const oscSettingsSchema = z.strictObject({
  enabled: z.boolean(),
  port,
  feedback: z.boolean(),
  feedbackPort: port.nullable().describe('Null answers to the port that a message came from'),
});

export const midiSettingsSchema = z.strictObject({
  enabled: z.boolean(),
  devices: z.array(nameSchema).max(64).nullable().describe('Null opens all'),
  followClock: z.boolean(),
});

export const dmxInputSettingsSchema = z.strictObject({
  enabled: z.boolean(),
  protocol: z.enum(['artnet', 'sacn']),
  universe: z.int().min(0).max(63999),
  address: z
    .int()
    .min(1)
    .max(513 - DESK_FOOTPRINT),
  port: port.nullable().describe("Null is the protocol's own"),
  onSilence: z.enum(['hold', 'dark', 'release']),
  timeCode: z.boolean().describe('Listen for Art-Net time code even with no Art-Net desk'),
});
export type DmxInputSettings = z.infer<typeof dmxInputSettingsSchema>;

const [address, network] = [z.ipv4(), z.cidrv4()];
export const allowedSendersSchema = z
  .array(
    z
      .string()
      .trim()
      .overwrite((sender) => sender.replace(/\b0+(?=\d)/g, ''))
      .refine(
        (sender) => address.safeParse(sender).success || network.safeParse(sender).success,
        'Expected an IPv4 address such as 10.0.0.5, or a network such as 10.0.0.0/24',
      ),
  )
  .max(100);

export const DEFAULT_CONTROLLER_SETTINGS = {
  osc: { enabled: false, port: 9000, feedback: true, feedbackPort: null },
  midi: { enabled: false, devices: null, followClock: false },
  dmxInput: {
    enabled: false,
    protocol: 'artnet',
    universe: 1,
    address: 1,
    port: null,
    onSilence: 'hold',
    timeCode: false,
  },
} as const;
