import { PROTOCOLS } from '../../engine/formats/packets/protocols.ts';
import { groupOfUniverse } from '../../engine/formats/packets/sacn.ts';
import { destinationOf } from '../../engine/rig/destination.ts';
import type { Network } from '../../engine/rig/network-schema.ts';
import type { State } from '../../engine/state.ts';
import { type Binding, LOOPBACK } from './udp.ts';

/**
 * Each address has its own socket. One for all addresses would compete with a desk program on this machine, which
 * holds the port that way, and a unicast packet goes only to the socket with the closest address.
 */
export function dmxBindings(
  { settings, rig }: State,
  protocol: 'artnet' | 'sacn',
  all: Network[],
): Binding[] {
  const { dmxInput, allowedSenders } = settings;
  const chosen = dmxInput.protocol === protocol;
  if (!(chosen && dmxInput.enabled) && !(protocol === 'artnet' && dmxInput.timeCode)) return [];
  const port = (chosen ? dmxInput.port : null) ?? PROTOCOLS[protocol].defaultPort;
  const networks = allowedSenders.length > 0 ? all.filter(({ loopback }) => !loopback) : [];
  const targets = rig.outputs.map(destinationOf).filter((destination) => destination?.port === port);

  // Where our own output goes, a visualiser is waiting for it. Sharing that address would take its packets.
  const direct = (address: string): Binding => ({
    address,
    port,
    shared: !targets.some((destination) => destination?.host === address),
  });
  const group = groupOfUniverse(dmxInput.universe);
  // Windows gives broadcasts and groups to the socket on the interface's address, and cannot bind theirs.
  if (process.platform === 'win32') {
    const join = (address: string) => (protocol === 'sacn' ? { group, on: [address] } : undefined);
    return [
      direct(LOOPBACK),
      ...networks.map(({ address }) => ({ ...direct(address), join: join(address) })),
    ];
  }
  const own = [LOOPBACK, ...networks.map(({ address }) => address)];
  if (networks.length === 0) return own.map(direct);
  if (protocol === 'sacn') {
    const oneForEachInterface = new Map(
      networks.map(({ name, address }) => [name.replace(/:.*/, ''), address]),
    );
    return [
      ...own.map(direct),
      { address: group, port, shared: true, join: { group, on: [...oneForEachInterface.values()] } },
    ];
  }
  const broadcasts = networks.map(({ broadcast }) => broadcast).filter((address) => !own.includes(address));
  // Only Linux lets a socket be bound to the broadcast address of all networks.
  if (process.platform === 'linux') broadcasts.push('255.255.255.255');
  return [...own.map(direct), ...broadcasts.map((address) => ({ address, port, shared: true }))];
}
