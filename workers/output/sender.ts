import { UNIVERSE_CHANNELS, type Block } from '../../engine/formats/packets/protocol.ts';
import type { Destination } from '../../engine/rig/destination.ts';
import { readRoute, type Route } from '../../engine/rig/routes.ts';
import { partBlocks } from './blocks.ts';
import { createCounters, DMX_FPS, type SendOptions } from './contract.ts';
import { Discovery } from './discovery.ts';
import { wordsOf } from './frame-words.ts';
import { Link } from './link.ts';
import { openLinuxSocket } from './linux-socket.ts';
import { ON_LINUX } from './linux.ts';
import type { Merge } from './merge/merge.ts';
import { notingPorts } from './own-ports.ts';
import { openPlainSocket } from './plain-socket.ts';
import type { OpenSocket } from './socket.ts';
import { Stream, type StreamPlan } from './stream.ts';

/** Merged packets look like one in a capture on this machine, so a rig too small to gain does without. */
const MERGE_FROM_PACKETS = 128;

export interface SenderOptions extends SendOptions {
  /** How many frames have gone before, so that sequence numbers carry on from there. */
  frameNumber?: number;
  onHealth?: (destination: string, code: string | undefined) => void;
}

/** A rig's packets, ready to be sent. */
export interface Prepared {
  streams: Stream[];
}

/**
 * Packs frames and sends them. It keeps no time and needs no worker:
 * `sender.adopt(sender.prepare(rig.routes)); await sender.ready(); sender.send(frame)`.
 */
export class Sender {
  /** Turns the delays of rigs that are prepared from now on into frames. */
  fps = DMX_FPS;
  /** As the last `flush` found: when pacing lets more packets go, and whether a socket is full. */
  resumeAt = Infinity;
  congested = false;
  private readonly openSocket: OpenSocket;
  private links: Link[] = [];
  private live: Prepared = { streams: [] };
  private leaving: Stream[] = [];
  private holding = new Set<Stream>();
  private discoveries = new Map<Link, Discovery>();
  private wanted = new Map<Link, StreamPlan[]>();
  private frameNumber: number;

  constructor(private readonly options: SenderOptions) {
    const open = ON_LINUX && !options.plainSockets ? openLinuxSocket : openPlainSocket;
    this.openSocket = options.ownPorts ? notingPorts(open, options.ownPorts) : open;
    this.frameNumber = options.frameNumber ?? 0;
  }

  /**
   * Builds a rig's packets for a later `adopt`. Channels that it no longer has start their farewell now,
   * and are taken out of the rigs still `waiting` to be adopted.
   */
  prepare(
    routes: Route[],
    counters = new Map<string, Float64Array>(),
    waiting: Prepared[] = [],
    merge?: Merge,
  ): Prepared {
    const plans = this.plan(routes, counters).map((plan) => ({
      ...plan,
      merged: merge?.outputs.get(plan.output.id),
    }));
    this.wanted = groupByLink(plans);
    const covers = new Map<Link, Block[]>();
    for (const [link, shared] of this.wanted) {
      const blocks = shared.flatMap((plan) => plan.blocks).sort((a, b) => a.start - b.start);
      covers.set(link, blocks);
      link.pacer.follow(shared.flatMap(({ output }) => output.pacing ?? []));
      link.outputCounters = shared.map((plan) => plan.counters);
    }
    const narrow = (streams: Stream[], side: 'inside' | 'outside') =>
      streams.flatMap((stream) => {
        const parts = partBlocks(stream.plan.blocks, covers.get(stream.plan.link) ?? []);
        if (parts[side].length === 0) return [];
        return parts.inside.length > 0 && parts.outside.length > 0 ? stream.narrowedTo(parts[side]) : stream;
      });

    this.leaving = narrow([...this.leaving, ...this.live.streams], 'outside');
    for (const rig of [this.live, ...waiting]) rig.streams = narrow(rig.streams, 'inside');
    this.closeUnusedLinks();
    return { streams: plans.map((plan) => new Stream(plan)) };
  }

  adopt(rig: Prepared): void {
    const delays = new Map(this.live.streams.map(({ plan, delay }) => [plan.output.id, delay]));
    for (const { plan, delay } of rig.streams) delay?.carryOn(delays.get(plan.output.id));
    this.live = rig;
    const previous = this.discoveries;
    this.discoveries = new Map();
    for (const [link, plans] of groupByLink(rig.streams.map(({ plan }) => plan))) {
      const discovery = Discovery.for(plans, previous.get(link));
      if (discovery) this.discoveries.set(link, discovery);
    }
  }

  /** Starts the last farewell, in which outputs that hold at exit keep their picture. */
  finish(): void {
    // The newest rig has the say, even if it has yet to be adopted.
    const outputs = [...this.wanted.values()].flat().map(({ output }) => output);
    const held = new Set(outputs.filter(({ onExit }) => onExit === 'hold').map(({ id }) => id));
    this.holding = new Set(this.live.streams.filter(({ plan }) => held.has(plan.output.id)));
    this.prepare([]);
  }

  stopPacing(): void {
    for (const link of this.links) link.pacer.follow([]);
  }

  /** Resolves when each destination is connected or has failed once. */
  async ready(): Promise<void> {
    await Promise.all(this.links.map(({ tried }) => tried));
  }

  /** `frame` has four bytes per LED, as the renderer writes them. Without one, every channel is dark. */
  send(frame: Uint8Array | undefined, master = 1): void {
    const leds = frame && wordsOf(frame);
    const frameNumber = this.frameNumber++;
    // A slow destination finishes its last frame and misses this one; else its last universes would starve.
    for (const link of this.links) link.accepting = link.flush() && link.connected;
    for (const stream of this.leaving)
      stream.sendFarewell(this.holding.has(stream) ? leds : undefined, frameNumber, master);
    for (const stream of this.live.streams) stream.sendFrame(leds, frameNumber, master);
    // Only now, so that all controllers latch at the same moment.
    for (const stream of this.leaving) stream.sendSync(frameNumber);
    for (const stream of this.live.streams) stream.sendSync(frameNumber);
    this.discoveries.forEach(this.announce);

    if (this.leaving.length > 0) this.leaving = this.leaving.filter(({ ended }) => !ended);
    if (this.links.length > this.wanted.size) this.closeUnusedLinks();
  }

  /** Sends more of what full sockets and pacing have held back. True when nothing is left. */
  flush(): boolean {
    let done = true;
    this.resumeAt = Infinity;
    this.congested = false;
    for (const link of this.links) {
      if (link.flush()) continue;
      done = false;
      const { resumeAt } = link;
      if (resumeAt === undefined) this.congested = true;
      else this.resumeAt = Math.min(this.resumeAt, resumeAt);
    }
    return done;
  }

  /** After `finish`: every farewell has been sent. */
  get silent(): boolean {
    return this.links.length === 0;
  }

  /** Closes the sockets without a farewell. */
  close(): void {
    for (const link of this.links.splice(0)) link.close();
  }

  private readonly announce = (discovery: Discovery, link: Link) => {
    if (this.wanted.has(link)) discovery.sendIfDue();
  };

  private plan(routes: Route[], counters: Map<string, Float64Array>): StreamPlan[] {
    const { cid, sourceName } = this.options;
    const links = new Map(this.links.map((link) => [link.destination.key, link]));
    const tables = routes.map(readRoute);
    const mergeable = tables.reduce((sum, { blocks }) => sum + blocks.length, 0) >= MERGE_FROM_PACKETS;
    const plans = routes.map(({ output, destination }, index) => {
      const { blocks, runs } = tables[index]!;
      const { id, sync, priority, syncUniverse = blocks[0]!.start / UNIVERSE_CHANNELS } = output;
      const link = links.get(destination.key) ?? this.openLink(destination);
      links.set(destination.key, link);
      const settings = { cid, sourceName, sync, syncUniverse, priority };
      const delayFrames = Math.round((output.delaySeconds ?? 0) * this.fps);
      const counts = counters.get(id) ?? createCounters();
      return { output, link, delayFrames, settings, blocks, runs, mergeable, counters: counts };
    });
    this.links = [...links.values()];
    return plans;
  }

  private openLink(destination: Destination): Link {
    return new Link(destination, this.openSocket, (code) => this.options.onHealth?.(destination.key, code));
  }

  private closeUnusedLinks(): void {
    const leaving = new Set(this.leaving.map(({ plan }) => plan.link));
    this.links = this.links.filter((link) => {
      const used = this.wanted.has(link) || leaving.has(link) || !link.flush();
      if (!used) link.close();
      return used;
    });
  }
}

const groupByLink = (plans: StreamPlan[]) => Map.groupBy(plans, ({ link }) => link);
