import { z } from 'zod';
import { discoverySchema, networkSchema } from '../../engine/rig/network-schema.ts';
import { interfaceSchema } from '../../engine/rig/output-schema.ts';
import { listInput, listOf } from './list.ts';
import { defineOperation } from './operation.ts';

export const networkOperations = [
  defineOperation({
    name: 'list_network_interfaces',
    description:
      "Lists this machine's network interfaces that are up, once for each IPv4 address. Their names are what " +
      'create_dmx_output and discover_artnet_nodes take as interface.',
    method: 'GET',
    route: '/network-interfaces',
    scope: 'read',
    input: z.strictObject(listInput()),
    output: listOf(networkSchema),
  }),
  defineOperation({
    name: 'discover_artnet_nodes',
    description:
      'Broadcasts a poll on one network and, after 2.5 s, lists the Art-Net devices that answered, with their ' +
      'addresses and universes. Take the interface from list_network_interfaces. Refused while a show runs.',
    method: 'POST',
    route: '/artnet-discovery',
    scope: 'read',
    input: z.strictObject({ interface: interfaceSchema.describe('The name of the interface to poll on') }),
    output: discoverySchema,
  }),
];
