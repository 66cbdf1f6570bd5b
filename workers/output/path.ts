import { lookup } from 'node:dns/promises';
import { PROTOCOLS } from '../../engine/formats/packets/protocols.ts';
import type { Destination } from '../../engine/rig/destination.ts';
import type { Network } from '../../engine/rig/network-schema.ts';
import { now } from '../shared/clock.ts';
import { isOn, listNetworks } from './networks.ts';
import { systemError, type Path } from './socket.ts';

/** Every link asks each second, and one answer from the system will do for them all. */
const FRESH_SECONDS = 0.5;
let known: Network[] = [];
let askedAt = -Infinity;

function allNetworks(): Network[] {
  if (now() - askedAt > FRESH_SECONDS) [known, askedAt] = [listNetworks(), now()];
  return known;
}

const networksOf = (name: string) => allNetworks().filter((network) => network.name === name);
const isRouted = (to: Path['to']) => typeof to === 'string' && !allNetworks().some((each) => isOn(each, to));

/** Rejects with ENODEV while the destination's interface is not there: no other may take its place. */
export async function findPath(destination: Destination): Promise<Path> {
  const { protocol, host, port, multicast, interface: name } = destination;
  const address = host && (await lookup(host, { family: 4 })).address;
  const networks = name === undefined ? [] : networksOf(name);
  const network = networks.find((each) => address && isOn(each, address)) ?? networks[0];
  const to = address ?? (multicast ? PROTOCOLS[protocol].groupOf : network?.broadcast);
  if (to === undefined || (!network && (name !== undefined || !address))) throw systemError('ENODEV');
  return {
    to,
    port,
    via: network && { name: network.name, address: network.address },
    isRouted: isRouted(to),
  };
}

export function isStillThere({ via }: Path): boolean {
  return !via || networksOf(via.name).some(({ address }) => address === via.address);
}

/** A socket opened while the controller's network was away has the address of another, which it may not accept. */
export function hasComeNear(path: Path): boolean {
  return path.isRouted && !isRouted(path.to);
}
