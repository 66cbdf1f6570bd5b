import { z } from 'zod';

export const networkSchema = z.strictObject({
  name: z.string().describe("What an output's interface takes"),
  address: z.string(),
  netmask: z.string(),
  broadcast: z.string(),
  mac: z.string(),
  loopback: z.boolean().describe('It reaches only this machine'),
});
export type Network = z.infer<typeof networkSchema>;

export const artnetNodeSchema = z.strictObject({
  host: z.string(),
  name: z.string(),
  longName: z.string(),
  kind: z.enum(['node', 'controller', 'media-server', 'router', 'backup', 'tool', 'visualiser', 'unknown']),
  mac: z.string(),
  report: z.string().describe('Its own status text'),
  outputUniverses: z.array(z.int()).describe('Those that it takes from the network: patch to these'),
  inputUniverses: z.array(z.int()).describe('Those that it sends to the network'),
});
export type ArtnetNode = z.infer<typeof artnetNodeSchema>;

export const discoverySchema = z.strictObject({
  nodes: z.array(artnetNodeSchema),
  warning: z.string().optional().describe('Why nodes may be missing'),
});
export type Discovered = z.infer<typeof discoverySchema>;
