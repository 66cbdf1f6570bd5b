export const UNIVERSE_CHANNELS = 512;

/** How this installation introduces itself in sACN. */
export interface Source {
  /** A UUID that stays the same from run to run. */
  cid: string;
  sourceName: string;
}

/** What all the packets of one output have in common. */
export interface StreamSettings extends Source {
  sync: boolean;
  syncUniverse: number;
  priority?: number;
}

/**
 * The channels that one packet carries. All protocols count them on one line from 0, where universe u
 * begins at u × 512.
 */
export interface Block {
  start: number;
  length: number;
  /** From the protocol's `dataType`, where it has one, otherwise 0. */
  dataType: number;
}

export interface Protocol {
  label: string;
  defaultPort: number;
  /** Absent where the channels form one long frame. */
  universes?: { first: number; last: number };
  headerBytes: number;
  maxChannels: number;
  /** How packets declare pixels of this many LED colours. `wide` ones have 16 bits a colour. */
  dataType?: (colors: number, wide: boolean) => number;
  /** `packet` is zeroed and has room for the header and the block. */
  writeHeader(packet: Buffer, block: Block, settings: StreamSettings, lastOfFrame: boolean): void;
  sequenceOffset: number;
  /** The sequence byte, given how many frames have gone before, and how many packets to this destination. */
  sequence(frames: number, packets: number): number;
  syncPacket(settings: StreamSettings): Buffer;
  /** Absent where sync packets are not numbered. */
  syncSequenceOffset?: number;
  /** Marks a data packet as the end of its stream. */
  terminate?(packet: Buffer): void;
  /** The multicast group that a packet of any kind belongs in. */
  groupOf?: (packet: Buffer) => string;
  /** Announces the universes being sent, given in ascending order. */
  discoveryPackets?(universes: readonly number[], source: Source): Buffer[];
}
