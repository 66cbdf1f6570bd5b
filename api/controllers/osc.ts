import type { RemoteInfo } from 'node:dgram';
import { positionOf } from '../../engine/controllers/actions.ts';
import { Hands } from '../../engine/controllers/hands.ts';
import { mappingsOn } from '../../engine/controllers/mappings.ts';
import { ALWAYS_REPORTED, builtInAt, numberIn } from '../../engine/controllers/osc-addresses.ts';
import { triggerSchema } from '../../engine/controllers/schema.ts';
import { type OscMessage, type OscValue, readOsc, writeOsc } from '../../engine/formats/osc.ts';
import type { State } from '../../engine/state.ts';
import { Feedback } from './feedback.ts';
import type { Host, Input } from './input.ts';
import { admit, isAllowed, LOOPBACK, Sockets } from './udp.ts';

const MOST_PEERS = 8;
const MOST_USED_ADDRESSES = 512;

interface Peer {
  address: string;
  port: number;
  feedback: Feedback<OscValue>;
}

export class OscInput implements Input {
  private readonly sockets = new Sockets((packet, sender) => this.receive(packet, sender));
  private readonly hands = new Hands();
  /** Those who get feedback, the latest to send last. */
  private readonly peers = new Map<string, Peer>();
  /** The built-in addresses that senders have used, and so probably show. */
  private readonly used = new Set<string>();
  /** This machine's addresses. */
  private own = new Set<string>();

  constructor(private readonly host: Host) {}

  upkeep(): Promise<string | undefined> {
    const { osc, allowedSenders } = this.host.state().settings;
    this.own = new Set([LOOPBACK, ...this.host.output.listNetworks().map(({ address }) => address)]);
    for (const [key, { address, port }] of this.peers)
      if (!isAllowed(this.host, address) || (osc.feedbackPort ?? port) !== port) this.peers.delete(key);
    return this.sockets.follow([
      { address: allowedSenders.length > 0 ? '0.0.0.0' : LOOPBACK, port: osc.port },
    ]);
  }

  tick(): void {
    const state = this.host.state();
    let wanted: Map<string, OscValue> | undefined;
    for (const { address, port, feedback } of this.peers.values()) {
      const changes = feedback.changes(state, this.host.now(), () => (wanted ??= this.valuesIn(state)));
      for (const [control, value] of changes)
        this.sockets.first?.send(writeOsc(control, value), port, address);
    }
  }

  close(): void {
    this.sockets.close();
  }

  private receive(packet: Buffer, sender: RemoteInfo): void {
    const { host } = this;
    const ownFeedback = sender.port === host.state().settings.osc.port && this.own.has(sender.address);
    if (ownFeedback || !admit(host, sender.address)) return;
    const messages = readOsc(packet);
    if (messages.length === 0) return void host.tally.malformed++;
    const { feedback } = this.peerAt(sender);
    for (const message of messages) {
      host.tally.received++;
      if (this.play(message, sender.address)) feedback.touch(message.address, host.now(), message.values[0]);
    }
  }

  /** False if the address means nothing. */
  private play({ address, values }: OscMessage, sender: string): boolean {
    const { host } = this;
    const mappings = mappingsOn(host.state(), address);
    const builtIn = builtInAt(address);
    const trigger = builtIn ? undefined : triggerSchema.safeParse({ kind: 'osc', address }).data;
    if (trigger && numberIn(values[0]) !== 0) host.heard(trigger);
    for (const mapping of mappings) {
      if (mapping.trigger.kind !== 'osc') continue;
      const { argument, max } = mapping.trigger;
      if (argument > Math.max(1, values.length)) continue;
      const value = numberIn(values[argument - 1]) ?? max;
      host.run(this.hands.play(mapping, Math.min(1, Math.max(0, value / max))), sender);
    }
    if (mappings.length > 0 || !builtIn) return mappings.length > 0;
    host.run(builtIn.step(values[0]), sender);
    keepLatest(this.used.add(address), MOST_USED_ADDRESSES);
    return true;
  }

  private peerAt({ address, port: from }: RemoteInfo): Peer {
    const port = this.host.state().settings.osc.feedbackPort ?? from;
    const key = `${address}:${port}`;
    const peer = this.peers.get(key) ?? { address, port, feedback: new Feedback() };
    this.peers.delete(key);
    // Port 0 means that the sender takes no answers.
    if (port > 0) keepLatest(this.peers.set(key, peer), MOST_PEERS);
    return peer;
  }

  private valuesIn(state: State): Map<string, OscValue> {
    const values = new Map<string, OscValue>();
    if (!state.settings.osc.feedback) return values;
    for (const address of [...ALWAYS_REPORTED, ...this.used]) {
      const value = mappingsOn(state, address).length > 0 ? undefined : builtInAt(address)?.read(state);
      if (value !== undefined) values.set(address, value);
    }
    for (const { trigger, action, feedback } of state.controllers.mappings) {
      if (trigger.kind !== 'osc' || trigger.argument !== 1 || feedback === false) continue;
      const position = positionOf(state, action);
      // At a float's precision, so that a fader which is already there is left alone.
      if (position !== undefined)
        values.set(trigger.address, Number((position * trigger.max).toPrecision(7)));
    }
    return values;
  }
}

function keepLatest(items: Set<string> | Map<string, unknown>, most: number): void {
  if (items.size > most) items.delete(items.keys().next().value!);
}
