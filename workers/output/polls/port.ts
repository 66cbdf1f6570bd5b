import { createSocket, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { artnet } from '../../../engine/formats/packets/artnet.ts';
import type { Network } from '../../../engine/rig/network-schema.ts';
import { isOn } from '../networks.ts';

export const ARTNET_PORT = artnet.defaultPort;

export type OnPacket = (packet: Buffer, sender: string) => void;

export async function openPort(address: string, port: number, onPacket?: OnPacket): Promise<Socket> {
  const socket = createSocket({ type: 'udp4', reuseAddr: onPacket !== undefined });
  try {
    await once(socket.bind(port, address), 'listening');
  } catch (error) {
    socket.close();
    throw error;
  }
  // Polls are repeated, so one that is lost needs no handling.
  socket.on('error', () => {});
  if (onPacket) socket.on('message', (packet, sender) => onPacket(packet, sender.address));
  return socket;
}

/** Whether no program on this machine is receiving Art-Net that is sent to `address`. */
export async function isUnused(address: string): Promise<boolean> {
  // Windows lets one address be bound although another program has bound them all.
  const socket = await openPort(process.platform === 'win32' ? '0.0.0.0' : address, ARTNET_PORT).catch(
    () => {},
  );
  if (socket) await once(socket.close(), 'close');
  return socket !== undefined;
}

/**
 * Hears a network's broadcasts. Of these every listener gets a copy, so no other program loses any, as it would
 * lose unicast packets to a socket on the interface's own address.
 */
export async function hearBroadcasts(network: Network, onPacket: OnPacket): Promise<Socket[]> {
  const onLocalPacket: OnPacket = (packet, sender) => isOn(network, sender) && onPacket(packet, sender);
  // A network of one address, as in a tunnel, has no broadcast.
  const addresses = [network.broadcast, '255.255.255.255'].filter((address) => address !== network.address);
  const opened = await Promise.allSettled(addresses.map((to) => openPort(to, ARTNET_PORT, onLocalPacket)));
  return opened.flatMap((result) => (result.status === 'fulfilled' ? result.value : []));
}
