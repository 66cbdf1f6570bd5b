import { OP_DMX } from '../../engine/formats/packets/artnet.ts';
import { PROTOCOLS } from '../../engine/formats/packets/protocols.ts';
import { ROOT_DATA } from '../../engine/formats/packets/sacn.ts';
import type { ProtocolName } from '../../engine/rig/output-schema.ts';
import type { Frame } from '../receiver/tally.ts';

interface Numbering {
  /** The universe or offset of a packet that carries channels. */
  blockOf: (packet: Buffer) => number | undefined;
  steps: number;
  /** Each universe is numbered by itself, rather than all packets in turn. */
  byBlock: boolean;
}

const NUMBERINGS: Record<ProtocolName, Numbering> = {
  artnet: {
    blockOf: (packet) => (packet.readUInt16LE(8) === OP_DMX ? packet.readUInt16LE(14) : undefined),
    steps: 255,
    byBlock: true,
  },
  sacn: {
    blockOf: (packet) => (packet.readUInt32BE(18) === ROOT_DATA ? packet.readUInt16BE(113) : undefined),
    steps: 256,
    byBlock: true,
  },
  ddp: {
    blockOf: (packet) => (packet.readUInt16BE(8) > 0 ? packet.readUInt32BE(4) : undefined),
    steps: 15,
    byBlock: false,
  },
};

export interface SeenFrame extends Frame {
  /** The channels of its first two RGB LEDs. */
  opening: number[];
}

/** What one port has received since `began`. The first universe to arrive stands for its frames. */
export class Line {
  readonly #frames: SeenFrame[] = [];
  readonly #sequences = new Map<number, number>();
  #lead: number | undefined;
  #levels = Buffer.alloc(0);
  #packets = 0;
  #lost = 0;
  #longestGap = 0;
  #lastFrameAt: number;

  constructor(
    private readonly protocol: ProtocolName,
    private readonly keepsFrames: boolean,
    began: number,
  ) {
    this.#lastFrameAt = began;
  }

  add(packet: Buffer, time: number): void {
    const { blockOf, steps, byBlock } = NUMBERINGS[this.protocol];
    const { sequenceOffset, headerBytes } = PROTOCOLS[this.protocol];
    const block = blockOf(packet);
    const stream = byBlock ? block : 0;
    if (stream === undefined) return;
    const sequence = packet[sequenceOffset]!;
    const last = this.#sequences.get(stream);
    if (last !== undefined) this.#lost += (sequence - last - 1 + steps) % steps;
    this.#sequences.set(stream, sequence);
    if (block === undefined) return;
    this.#packets++;
    if (block !== (this.#lead ??= block)) return;

    this.#longestGap = Math.max(this.#longestGap, time - this.#lastFrameAt);
    this.#lastFrameAt = time;
    if (!this.keepsFrames) return;
    const levels = packet.subarray(headerBytes);
    const changed = !levels.equals(this.#levels);
    const dark = !levels.some((level) => level > 0);
    this.#frames.push({ time, changed, dark, opening: [...levels.subarray(0, 6)] });
    this.#levels = Buffer.from(levels);
  }

  /** The silence before the first frame and after the last count as gaps too. */
  read(time: number) {
    return {
      packets: this.#packets,
      /** Numbers that the sequences skipped. */
      lost: this.#lost,
      longestGapMs: Math.max(this.#longestGap, time - this.#lastFrameAt) * 1000,
      frames: this.#frames,
      /** The channels of the last frame. */
      levels: this.#levels,
    };
  }
}
