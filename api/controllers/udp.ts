import { createSocket, type RemoteInfo, type Socket } from 'node:dgram';
import { once } from 'node:events';
import { BlockList } from 'node:net';
import { memoize } from '../../engine/memoize.ts';
import { messageOf } from '../../engine/refusal.ts';
import type { Host } from './input.ts';

export const LOOPBACK = '127.0.0.1';
/** Holds what a desk sends to hundreds of universes while the main thread is busy. */
const RECEIVE_BUFFER_BYTES = 4 << 20;

export interface Binding {
  address: string;
  port: number;
  /** Other programs may have the port too. */
  shared?: boolean;
  /** A multicast group, and this machine's addresses on the networks where it is joined. */
  join?: { group: string; on: string[] };
}

export type OnPacket = (packet: Buffer, sender: RemoteInfo, socket: Socket) => void;

const listOf = memoize((senders: string[]) => {
  const list = new BlockList();
  for (const [address = '', bits = 32] of senders.map((sender) => sender.split('/')))
    list.addSubnet(address, Number(bits));
  return list;
});

export function isAllowed({ state }: Host, address: string): boolean {
  return address.startsWith('127.') || listOf(state().settings.allowedSenders).check(address);
}

/** Whether the sender is allowed. One that is not is counted. */
export function admit(host: Host, address: string): boolean {
  if (isAllowed(host, address)) return true;
  host.tally.strangers++;
  host.tally.lastStranger = address;
  return false;
}

/** A set of UDP sockets that follows a list of bindings. */
export class Sockets {
  private readonly open = new Map<string, Socket>();

  constructor(private readonly onPacket: OnPacket) {}

  get first(): Socket | undefined {
    return this.open.values().next().value;
  }

  /** Says why a binding failed, if one did. The next call tries it again. */
  async follow(bindings: Binding[]): Promise<string | undefined> {
    const wanted = new Map(bindings.map((binding) => [JSON.stringify(binding), binding]));
    for (const [key, socket] of this.open) {
      if (wanted.has(key)) continue;
      this.open.delete(key);
      socket.close();
    }
    let problem: string | undefined;
    for (const [key, binding] of wanted) {
      try {
        if (!this.open.has(key)) this.open.set(key, await this.bind(binding));
      } catch (error) {
        const where = `UDP port ${binding.port} on ${binding.address}`;
        const inUse = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
        problem ??= inUse ? `${where} is in use by another program.` : `${where} fails: ${messageOf(error)}.`;
      }
    }
    return problem;
  }

  close(): void {
    void this.follow([]);
  }

  private async bind({ address, port, shared, join }: Binding): Promise<Socket> {
    const socket = createSocket({ type: 'udp4', reuseAddr: shared, recvBufferSize: RECEIVE_BUFFER_BYTES });
    try {
      await once(socket.bind(port, address), 'listening');
      for (const own of join?.on ?? []) socket.addMembership(join!.group, own);
    } catch (error) {
      socket.close();
      throw error;
    }
    // Only answers can fail, and a sender that has gone needs none.
    socket.on('error', () => {});
    return socket.on('message', (packet, sender) => this.onPacket(packet, sender, socket));
  }
}
