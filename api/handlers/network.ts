import type { networkOperations } from '../contract/network.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

export const networkHandlers: Handlers<typeof networkOperations> = {
  list_network_interfaces: (_state, input, { output }) =>
    pageOf(
      output.listNetworks(),
      input,
      ({ name, address }) => `${name} ${address}`,
      (network) => network,
    ),

  discover_artnet_nodes: (_state, input, { output }) => output.discoverNodes(input.interface),
};
