import type { Socket } from 'node:dgram';
import { setTimeout as sleep } from 'node:timers/promises';
import { pollPacket, readReply } from '../../../engine/formats/packets/artnet-poll.ts';
import { notFound } from '../../../engine/refusal.ts';
import type { ArtnetNode, Discovered, Network } from '../../../engine/rig/network-schema.ts';
import { describeMissing, listNetworks } from '../networks.ts';
import { ARTNET_PORT, hearBroadcasts, isUnused, openPort, type OnPacket } from './port.ts';

/** After each poll. Broadcasts get lost on Wi-Fi, and a node may take a second to reply. */
const WAITS_MS = [1000, 1500];
const MOST_NODES = 10_000;

const searches = new Map<string, Promise<Discovered>>();

/** Polls the networks of one interface. Calls that overlap share one search. */
export function discoverNodes(interfaceName: string): Promise<Discovered> {
  let running = searches.get(interfaceName);
  if (!running) {
    running = search(interfaceName).finally(() => searches.delete(interfaceName));
    searches.set(interfaceName, running);
  }
  return running;
}

async function search(interfaceName: string): Promise<Discovered> {
  const networks = listNetworks().filter(({ name }) => name === interfaceName);
  if (networks.length === 0) {
    const hint = 'list_network_interfaces gives those that can be used.';
    throw notFound('interface', describeMissing(interfaceName), hint);
  }
  const found = new Map<string, ArtnetNode>();
  const note: OnPacket = (packet, host) => {
    const reply = readReply(packet);
    if (!reply || found.size >= MOST_NODES) return;
    const node = found.get(host) ?? { host, ...reply };
    for (const side of ['outputUniverses', 'inputUniverses'] as const) {
      node[side] = [...new Set([...node[side], ...reply[side]])].sort((a, b) => a - b);
    }
    found.set(host, node);
  };
  const heardAll = await Promise.all(networks.map((network) => poll(network, note)));
  const nodes = [...found.values()].sort((a, b) => a.host.localeCompare(b.host, 'en', { numeric: true }));
  if (heardAll.every(Boolean)) return { nodes };
  const warning =
    `Another program on this machine is using port ${ARTNET_PORT}, and gets the replies of nodes that do not ` +
    'broadcast them. Close it and try again to find those too.';
  return { nodes, warning };
}

/** False if replies to this machine's own address were left to another program. */
async function poll(network: Network, onPacket: OnPacket): Promise<boolean> {
  const unused = await isUnused(network.address);
  // Nodes reply to Art-Net's port, whichever the poll came from.
  const asker = await openPort(network.address, unused ? ARTNET_PORT : 0, onPacket);
  const sockets: Socket[] = [asker, ...(await hearBroadcasts(network, onPacket))];
  asker.setBroadcast(true);
  for (const wait of WAITS_MS) {
    asker.send(pollPacket(), ARTNET_PORT, network.broadcast);
    await sleep(wait);
  }
  for (const socket of sockets) socket.close();
  return unused;
}
