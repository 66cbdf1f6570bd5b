import { UNIVERSE_CHANNELS, type Protocol } from './protocol.ts';

export const ARTNET_ID = 'Art-Net\0';
export const OP_DMX = 0x5000;
const OP_SYNC = 0x5200;
const VERSION = 14;

export function writeOpening(packet: Buffer, opcode: number): Buffer {
  packet.write(ARTNET_ID);
  packet.writeUInt16LE(opcode, 8);
  packet.writeUInt16BE(VERSION, 10);
  return packet;
}

export const artnet: Protocol = {
  label: 'Art-Net',
  defaultPort: 6454,
  universes: { first: 0, last: 32767 },
  headerBytes: 18,
  maxChannels: UNIVERSE_CHANNELS,

  writeHeader(packet, { start, length }) {
    writeOpening(packet, OP_DMX);
    packet.writeUInt16LE(start / UNIVERSE_CHANNELS, 14);
    packet.writeUInt16BE(length, 16);
  },

  sequenceOffset: 12,
  // 0 would tell the node that packets are not numbered.
  sequence: (frames) => 1 + (frames % 255),

  syncPacket: () => writeOpening(Buffer.alloc(14), OP_SYNC),
};
