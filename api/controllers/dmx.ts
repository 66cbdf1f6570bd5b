import type { RemoteInfo, Socket } from 'node:dgram';
import { DeskSources } from '../../engine/controllers/desk-sources.ts';
import { Desk } from '../../engine/controllers/desk.ts';
import { nodeReply, readPoll } from '../../engine/formats/packets/artnet-poll.ts';
import { type Levels, readArtnet, readSacn } from '../../engine/formats/packets/incoming.ts';
import type { Network } from '../../engine/rig/network-schema.ts';
import { isOn } from '../../workers/output/handle.ts';
import { dmxBindings } from './dmx-bindings.ts';
import type { Host, Input } from './input.ts';
import { admit, Sockets } from './udp.ts';

/** A desk polls every 2.5 s or so. */
const POLL_REST_SECONDS = 0.5;

/** A lighting desk over Art-Net or sACN, and Art-Net time code. */
export class DmxInput implements Input {
  /** The address of the desk in control. */
  sender: string | undefined;
  private readonly artnet = new Sockets((packet, sender, socket) =>
    this.receiveArtnet(packet, sender, socket),
  );
  private readonly sacn = new Sockets((packet, sender) => this.receiveSacn(packet, sender));
  private readonly cid: string;
  private readonly answeredAt = new Map<string, number>();
  private networks: Network[] = [];
  private patch = '';
  private sources = new DeskSources();
  private desk = new Desk();
  private applied: Uint8Array | undefined;

  constructor(private readonly host: Host) {
    this.cid = host.cid.replaceAll('-', '').toLowerCase();
  }

  private get settings() {
    return this.host.state().settings.dmxInput;
  }

  async upkeep(): Promise<string | undefined> {
    const { enabled, protocol, universe, address } = this.settings;
    const patch = JSON.stringify([enabled, protocol, universe, address]);
    if (patch !== this.patch)
      [this.patch, this.sources, this.desk, this.sender] = [patch, new DeskSources(), new Desk(), undefined];
    this.networks = this.host.output.listNetworks();
    const bindings = (of: typeof protocol) => dmxBindings(this.host.state(), of, this.networks);
    const problems = [await this.artnet.follow(bindings('artnet')), await this.sacn.follow(bindings('sacn'))];
    return problems.find(Boolean);
  }

  tick(): void {
    const leader = this.sources.leader(this.host.now());
    if (leader?.channels === this.applied) return;
    const { address, onSilence } = this.settings;
    const sender = leader?.sender ?? this.sender;
    [this.sender, this.applied] = [leader?.sender, leader?.channels];
    if (sender === undefined) return;
    const steps = leader
      ? this.desk.hear(leader.channels.subarray(address - 1))
      : this.desk.fallSilent(onSilence);
    for (const step of steps) this.host.run(step, sender);
  }

  close(): void {
    this.artnet.close();
    this.sacn.close();
  }

  private receiveArtnet(packet: Buffer, sender: RemoteInfo, socket: Socket): void {
    const { host } = this;
    const { address, port } = sender;
    const local = address.startsWith('127.') || this.networks.some((network) => network.address === address);
    if ((local && host.output.sendsFrom(port)) || !admit(host, address)) return;
    const incoming = readArtnet(packet);
    if (incoming.kind === 'malformed') host.tally.malformed++;
    if (incoming.kind === 'levels') this.receiveLevels(incoming, 'artnet', address);
    if (incoming.kind === 'other') this.answerPoll(packet, address, socket);
    if (incoming.kind === 'time-code') {
      host.tally.received++;
      host.timeCode.emit('code', {
        seconds: incoming.seconds,
        fps: incoming.fps,
        source: 'artnet',
        time: host.now(),
      });
    }
  }

  private receiveSacn(packet: Buffer, { address }: RemoteInfo): void {
    const incoming = readSacn(packet);
    if ((incoming.kind === 'levels' && incoming.stream?.cid === this.cid) || !admit(this.host, address))
      return;
    if (incoming.kind === 'malformed') this.host.tally.malformed++;
    if (incoming.kind === 'levels') this.receiveLevels(incoming, 'sacn', address);
  }

  private receiveLevels(levels: Levels, over: 'artnet' | 'sacn', sender: string): void {
    const { enabled, protocol, universe } = this.settings;
    if (!enabled || over !== protocol || levels.universe !== universe) return;
    this.host.tally.received++;
    this.sources.hear(levels, sender, this.host.now());
    this.tick();
  }

  /** An Art-Net 4 desk sends a universe only to nodes that ask for it. */
  private answerPoll(packet: Buffer, poller: string, socket: Socket): void {
    const { enabled, protocol, universe } = this.settings;
    const asked = readPoll(packet);
    if (!enabled || protocol !== 'artnet' || !asked || universe < asked.first || universe > asked.last)
      return;
    const time = this.host.now();
    for (const [known, at] of this.answeredAt)
      if (time - at >= POLL_REST_SECONDS) this.answeredAt.delete(known);
    const network = this.networks.find((each) => isOn(each, poller));
    if (!network || this.answeredAt.has(poller)) return;
    this.answeredAt.set(poller, time);
    const self = { host: network.address, mac: network.mac, name: 'Ledloom', longName: 'Ledloom desk input' };
    socket.send(nodeReply(self, universe), socket.address().port, poller);
  }
}
