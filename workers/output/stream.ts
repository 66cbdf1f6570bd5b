import type { Block, Protocol, StreamSettings } from '../../engine/formats/packets/protocol.ts';
import { PROTOCOLS } from '../../engine/formats/packets/protocols.ts';
import type { Output } from '../../engine/rig/output-schema.ts';
import type { Run } from '../../engine/rig/routes.ts';
import { FRAMES_SKIPPED } from './contract.ts';
import { DelayLine } from './delay-line.ts';
import type { Link } from './link.ts';
import { Feed } from './merge/feed.ts';
import type { MergedOutput } from './merge/merge.ts';
import { PixelCopies } from './pixel-copies.ts';
import { Batch } from './socket.ts';

/** A dark frame, then three more against loss. In sACN those three end the stream. */
const FAREWELL_FRAMES = 4;

export interface StreamPlan {
  output: Output;
  link: Link;
  delayFrames: number;
  settings: StreamSettings;
  blocks: readonly Block[];
  runs: readonly Run[];
  mergeable: boolean;
  counters: Float64Array;
  merged?: MergedOutput;
}

/** The packets of one output, built once and filled in place. */
export class Stream {
  delay: DelayLine | undefined;
  private readonly protocol: Protocol;
  private readonly data: Batch;
  private readonly sync: Batch | undefined;
  private readonly copies: PixelCopies;
  private readonly feed: Feed | undefined;
  private readonly sequenceOffsets: Int32Array;

  constructor(
    readonly plan: StreamPlan,
    private farewellsSent = 0,
  ) {
    const { link, settings, blocks, runs, mergeable } = plan;
    const protocol = (this.protocol = PROTOCOLS[link.destination.protocol]);
    const sizes = blocks.map(({ length }) => protocol.headerBytes + length);
    const { bytes, packets } = (this.data = new Batch(sizes, mergeable));
    packets.forEach((packet, index) => {
      protocol.writeHeader(packet, blocks[index]!, settings, index === blocks.length - 1);
    });
    if (plan.delayFrames > 0) this.delay = new DelayLine(plan.delayFrames, this.data, blocks);
    this.sync = settings.sync ? Batch.of([protocol.syncPacket(settings)]) : undefined;
    this.sequenceOffsets = Int32Array.from(packets, ({ byteOffset }) => byteOffset + protocol.sequenceOffset);
    const dataOffsets = packets.map(({ byteOffset }) => byteOffset + protocol.headerBytes);
    this.copies = new PixelCopies(blocks, runs, dataOffsets, bytes);
    this.feed = plan.merged && new Feed(plan.merged, blocks, packets);
  }

  /** The same stream on only some of its channels. */
  narrowedTo(blocks: readonly Block[]): Stream {
    return new Stream({ ...this.plan, blocks }, this.farewellsSent);
  }

  /** Without `leds` the frame is dark. */
  sendFrame(leds: Int32Array | undefined, frameNumber: number, master: number): void {
    const { link, counters } = this.plan;
    if (!link.accepting) return void counters[FRAMES_SKIPPED]!++;
    const { protocol, sequenceOffsets } = this;
    const merged = this.feed?.fill(!leds);
    if (!leds) this.copies.darken();
    else if (!merged) this.copies.paint(leds, master);
    const wire = this.delay?.pass(frameNumber) ?? this.data;
    const { bytes } = wire;
    for (let packet = 0; packet < sequenceOffsets.length; packet++) {
      bytes[sequenceOffsets[packet]!] = protocol.sequence(frameNumber, link.packetsNumbered + packet);
    }
    link.packetsNumbered += sequenceOffsets.length;
    link.send(wire, counters);
  }

  sendSync(frameNumber: number): void {
    const { link, counters } = this.plan;
    const { sync, protocol } = this;
    if (!sync || !link.accepting) return;
    if (protocol.syncSequenceOffset !== undefined) {
      sync.bytes[protocol.syncSequenceOffset] = protocol.sequence(frameNumber, link.packetsNumbered++);
    }
    link.send(sync, counters);
  }

  /** Takes the place of `sendFrame` until the stream has `ended`. It is dark, unless given `leds` to hold. */
  sendFarewell(leds: Int32Array | undefined, frameNumber: number, master: number): void {
    const { link } = this.plan;
    this.delay = undefined;
    if (link.connected && !link.accepting) return;
    if (this.farewellsSent++ > 0) for (const packet of this.data.packets) this.protocol.terminate?.(packet);
    this.sendFrame(leds, frameNumber, master);
  }

  get ended(): boolean {
    return this.farewellsSent >= FAREWELL_FRAMES;
  }
}
