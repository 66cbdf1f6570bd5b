import { z } from 'zod';
import { idSchema, nameSchema } from '../show/text-schema.ts';

const HOST_NAME = /^([\w-]{1,63}\.)*[a-z_][\w-]{0,62}\.?$/;
const ipv4 = z.ipv4();

export const hostSchema = z
  .string()
  .trim()
  .toLowerCase()
  .max(253)
  // Controllers display 192.168.001.010, which a resolver would read as octal and so as another machine.
  .overwrite((host) => (/^[\d.]+$/.test(host) ? host.replace(/\b0+(?=\d)/g, '') : host))
  .refine(
    (host) => HOST_NAME.test(host) || (ipv4.safeParse(host).success && host !== '0.0.0.0'),
    'Expected the IPv4 address or host name of a controller, such as 10.0.0.20, with no scheme or port',
  );

export const interfaceSchema = z
  .string()
  .trim()
  .min(1)
  .max(256)
  .refine(
    (name) => !ipv4.safeParse(name).success,
    'Expected the name of an interface, such as eth0, not its address; list_network_interfaces gives both',
  );

const pacingSchema = z.strictObject({
  packets: z.int().min(1).max(1000).describe('How many go in one burst'),
  gapSeconds: z.number().min(0.0001).max(0.02).describe('The pause after each burst'),
});
export type Pacing = z.infer<typeof pacingSchema>;

export const protocolSchema = z.enum(['artnet', 'sacn', 'ddp']);
export type ProtocolName = z.infer<typeof protocolSchema>;

export const outputSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  protocol: protocolSchema,
  host: hostSchema.optional().describe('IPv4 address or host name. Unicast without one sends nothing'),
  delivery: z
    .enum(['unicast', 'broadcast', 'multicast'])
    .optional()
    .describe(
      'By default unicast, to host. Broadcast (Art-Net) and multicast (sACN) take an interface instead',
    ),
  interface: interfaceSchema
    .optional()
    .describe('The only network interface to send through, by name. By default the system chooses'),
  port: z
    .int()
    .min(1)
    .max(65535)
    .optional()
    .describe('UDP port. By default 6454 for Art-Net, 5568 for sACN and 4048 for DDP'),
  sync: z.boolean().describe('Follow each frame with a packet that makes controllers show it together'),
  priority: z.int().min(0).max(200).optional().describe('sACN only. By default 100'),
  syncUniverse: z
    .int()
    .min(1)
    .max(63999)
    .optional()
    .describe("sACN only: the universe of sync packets. By default the output's lowest"),
  delaySeconds: z
    .number()
    .min(0)
    .max(2)
    .optional()
    .describe('Holds the picture back, in whole frames, to match a slower screen or distant sound'),
  pacing: pacingSchema
    .optional()
    .describe('Spreads out a frame, for controllers that lose packets in bursts'),
  onExit: z
    .enum(['dark', 'hold'])
    .optional()
    .describe("What the engine's last packets carry: by default dark, or the last picture"),
  answerPolls: z
    .boolean()
    .optional()
    .describe("Art-Net only: show up, with this output's universes, to desks that poll on its interface"),
  splitPixels: z
    .boolean()
    .optional()
    .describe(
      'Fill all 512 channels of a universe, even if that splits a pixel. By default pixels stay whole',
    ),
});
export type Output = z.infer<typeof outputSchema>;

export const outputPresetSchema = z.strictObject({
  id: z.enum([
    'wled',
    'wled-sacn',
    'fpp',
    'falcon',
    'espixelstick',
    'pixlite',
    'alphapix',
    'artnet-node',
    'sacn-node',
  ]),
  name: z.string(),
  settings: outputSchema.pick({ protocol: true, pacing: true }),
  notes: z.string().describe('What to set on the controller, and how to patch for it'),
});
export type OutputPreset = z.infer<typeof outputPresetSchema>;
export type OutputPresetId = OutputPreset['id'];

export const outputHealthSchema = z.strictObject({
  state: z
    .enum(['idle', 'sending', 'failing'])
    .describe('Idle without a destination or with nothing patched'),
  destination: z.string().optional(),
  problem: z.string().optional(),
  failingSince: z.string().optional(),
  packetsSent: z.number(),
  framesSkipped: z.number().describe('Frames left out because the destination was not ready for them'),
  errors: z.number().describe('How often the system has refused to connect or to send to the destination'),
});
export type OutputHealth = z.infer<typeof outputHealthSchema>;
