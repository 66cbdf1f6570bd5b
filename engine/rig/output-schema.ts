import { z } from 'zod';
import { idSchema, nameSchema } from '../show/text-schema.ts';

const HOST_NAME = /^([\w-]{1,63}\.)*[a-z_][\w-]{0,62}\.?$/;
const ipv4 = z.ipv4();

const hostSchema = z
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

export const protocolSchema = z.enum(['artnet', 'sacn', 'ddp']);
export type ProtocolName = z.infer<typeof protocolSchema>;

export const outputSchema = z.strictObject({
  id: idSchema,
  name: nameSchema,
  protocol: protocolSchema,
  host: hostSchema.optional().describe('IPv4 address or host name. Without one, nothing is sent'),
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
  splitPixels: z
    .boolean()
    .optional()
    .describe(
      'Fill all 512 channels of a universe, even if that splits a pixel. By default pixels stay whole',
    ),
});
export type Output = z.infer<typeof outputSchema>;

export const outputHealthSchema = z.strictObject({
  state: z.enum(['idle', 'sending', 'failing']).describe('Idle without a host or with nothing patched'),
  problem: z.string().optional(),
  packetsSent: z.number(),
  framesSkipped: z.number().describe('Frames left out because the destination was not ready for them'),
});
export type OutputHealth = z.infer<typeof outputHealthSchema>;
