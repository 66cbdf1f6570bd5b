import { networkInterfaces } from 'node:os';
import type { Network } from '../../engine/rig/network-schema.ts';

const numberOf = (address: string) => Buffer.from(address.split('.').map(Number)).readInt32BE();
const addressOf = (number: number) => [24, 16, 8, 0].map((shift) => (number >> shift) & 255).join('.');

/** Each IPv4 address of each interface that is up and plugged in. */
export function listNetworks(): Network[] {
  return Object.entries(networkInterfaces()).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family }) => family === 'IPv4')
      .map(({ address, netmask, mac, internal }) => {
        const broadcast = addressOf(numberOf(address) | ~numberOf(netmask));
        return { name, address, netmask, broadcast, mac, loopback: internal };
      }),
  );
}

export function isOn({ address, netmask }: Network, other: string): boolean {
  return ((numberOf(address) ^ numberOf(other)) & numberOf(netmask)) === 0;
}

export function describeMissing(interfaceName: string): string {
  return `The interface ${interfaceName} is missing, unplugged or without an IPv4 address.`;
}
