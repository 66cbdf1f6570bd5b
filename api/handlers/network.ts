import { whyShowRuns } from '../../engine/live/show-running.ts';
import { Refusal } from '../../engine/refusal.ts';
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

  discover_artnet_nodes(state, input, { output }) {
    const reason = whyShowRuns(state);
    if (reason === undefined) return output.discoverNodes(input.interface);
    throw new Refusal(
      'SHOW_RUNNING',
      `A show is running: ${reason}. Discovery is refused, since answering it can make nodes drop frames.`,
      'Try again when the show has ended. get_dmx_output_health says how the known outputs are doing.',
    );
  },
};
