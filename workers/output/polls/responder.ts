import type { Socket } from 'node:dgram';
import { readPoll, replyPackets } from '../../../engine/formats/packets/artnet-poll.ts';
import { UNIVERSE_CHANNELS } from '../../../engine/formats/packets/protocol.ts';
import type { Network } from '../../../engine/rig/network-schema.ts';
import { readRoute, type Route } from '../../../engine/rig/routes.ts';
import { listNetworks } from '../networks.ts';
import { ARTNET_PORT, hearBroadcasts, openPort } from './port.ts';

const UPKEEP_MS = 2000;
/** Replies wait a random part of this, so that a network's devices do not all speak at once. */
const SPREAD_MS = 500;
/** A poller is answered no more often than this. */
const REST_MS = 1000;
const MOST_POLLERS = 32;

/** Answers broadcast polls on the interfaces of the outputs that ask for it, and holds no socket otherwise. */
export class Responder {
  /** By interface, in ascending order. */
  private universes = new Map<string, number[]>();
  /** By interface and address. */
  private readonly listening = new Map<string, Socket[]>();
  private readonly pollers = new Set<string>();
  private readonly warned = new Set<string>();
  private upkeep: NodeJS.Timeout | undefined;
  private updating = Promise.resolve();

  constructor(
    private readonly longName: string,
    private readonly onWarning: (message: string) => void,
  ) {}

  /** With no routes, it stops. */
  follow(routes: readonly Route[]): Promise<void> {
    this.universes = new Map();
    for (const route of routes) {
      const { answerPolls, interface: name } = route.output;
      if (!answerPolls || name === undefined) continue;
      const own = readRoute(route).blocks.map(({ start }) => start / UNIVERSE_CHANNELS);
      const all = new Set([...(this.universes.get(name) ?? []), ...own]);
      this.universes.set(
        name,
        [...all].sort((a, b) => a - b),
      );
    }
    clearInterval(this.upkeep);
    // Interfaces come and go, and so do programs that keep the port to themselves.
    if (this.universes.size > 0) this.upkeep = setInterval(() => void this.update(), UPKEEP_MS).unref();
    return this.update();
  }

  private update(): Promise<void> {
    return (this.updating = this.updating.then(async () => {
      const networks = this.universes.size > 0 ? listNetworks() : [];
      const wanted = networks.filter(({ name }) => this.universes.has(name));
      const byKey = new Map(wanted.map((network) => [JSON.stringify(network), network]));
      for (const [key, sockets] of this.listening) {
        if (byKey.has(key)) continue;
        for (const socket of sockets) socket.close();
        this.listening.delete(key);
      }
      for (const [key, network] of byKey) if (!this.listening.has(key)) await this.listen(key, network);
    }));
  }

  private async listen(key: string, network: Network): Promise<void> {
    const sockets = await hearBroadcasts(network, (packet, poller) => this.hear(network, packet, poller));
    if (sockets.length > 0) return void this.listening.set(key, sockets);
    if (this.warned.has(key)) return;
    this.warned.add(key);
    this.onWarning(
      `Art-Net polls on ${network.name} go unanswered: broadcasts to port ${ARTNET_PORT} cannot be received. ` +
        'Another program may be keeping the port to itself.',
    );
  }

  private hear(network: Network, packet: Buffer, poller: string): void {
    const asked = readPoll(packet);
    if (!asked || this.pollers.has(poller) || this.pollers.size >= MOST_POLLERS) return;
    const universes = this.universes.get(network.name) ?? [];
    if (!universes.some((universe) => universe >= asked.first && universe <= asked.last)) return;
    this.pollers.add(poller);
    setTimeout(() => this.pollers.delete(poller), REST_MS).unref();
    // If the interface has gone meanwhile, so has the poller.
    const answer = () => void this.answer(network, poller, universes).catch(() => {});
    setTimeout(answer, Math.random() * SPREAD_MS).unref();
  }

  private async answer({ address, mac }: Network, poller: string, universes: number[]): Promise<void> {
    const socket = await openPort(address, 0);
    const self = { host: address, mac, name: 'Ledloom', longName: this.longName };
    for (const packet of replyPackets(self, universes)) {
      await new Promise((sent) => socket.send(packet, ARTNET_PORT, poller, sent));
    }
    socket.close();
  }
}
