import { UNIVERSE_CHANNELS, type Protocol, type Source } from './protocol.ts';

export const ACN_ID = 'ASC-E1.17';
export const ROOT_DATA = 4;
const ROOT_EXTENDED = 8;
export const FRAMING_DATA = 2;
const FRAMING_SYNC = 1;
const FRAMING_DISCOVERY = 2;
const UNIVERSE_LIST = 1;
/** Set property; one-byte values at consecutive two-byte addresses; from address 0 in steps of 1. */
const DMP_OPENING = [0x02, 0xa1, 0, 0, 0, 1];
export const STREAM_TERMINATED = 0x40;
const DEFAULT_PRIORITY = 100;
const UNIVERSES_PER_PAGE = 512;
const DISCOVERY_UNIVERSE = 64214;

/** Each layer opens with flags and the number of bytes from there to the packet's end. */
function openLayer(packet: Buffer, offset: number): void {
  packet.writeUInt16BE(0x7000 | (packet.length - offset), offset);
}

function writeOpening(packet: Buffer, source: Source, rootVector: number, framingVector: number): Buffer {
  packet.writeUInt16BE(0x0010, 0);
  packet.write(ACN_ID, 4);
  openLayer(packet, 16);
  packet.writeUInt32BE(rootVector, 18);
  packet.write(source.cid.replaceAll('-', ''), 22, 16, 'hex');
  openLayer(packet, 38);
  packet.writeUInt32BE(framingVector, 40);
  return packet;
}

/** The field's 64th byte stays NUL, and `write` never cuts a character in two. */
function writeName(packet: Buffer, source: Source): void {
  packet.write(source.sourceName, 44, 63);
}

function addressedUniverse(packet: Buffer): number {
  if (packet.readUInt32BE(18) === ROOT_DATA) return packet.readUInt16BE(113);
  return packet.readUInt32BE(40) === FRAMING_SYNC ? packet.readUInt16BE(45) : DISCOVERY_UNIVERSE;
}

export function groupOfUniverse(universe: number): string {
  return `239.255.${universe >> 8}.${universe & 255}`;
}

export const sacn: Protocol = {
  label: 'sACN',
  defaultPort: 5568,
  universes: { first: 1, last: 63999 },
  headerBytes: 126,
  maxChannels: UNIVERSE_CHANNELS,

  writeHeader(packet, { start, length }, settings) {
    writeOpening(packet, settings, ROOT_DATA, FRAMING_DATA);
    writeName(packet, settings);
    packet[108] = settings.priority ?? DEFAULT_PRIORITY;
    packet.writeUInt16BE(settings.sync ? settings.syncUniverse : 0, 109);
    packet.writeUInt16BE(start / UNIVERSE_CHANNELS, 113);
    openLayer(packet, 115);
    packet.set(DMP_OPENING, 117);
    // The start code counts as a value.
    packet.writeUInt16BE(1 + length, 123);
  },

  sequenceOffset: 111,
  sequence: (frames) => frames % 256,

  syncPacket(settings) {
    const packet = writeOpening(Buffer.alloc(49), settings, ROOT_EXTENDED, FRAMING_SYNC);
    packet.writeUInt16BE(settings.syncUniverse, 45);
    return packet;
  },
  syncSequenceOffset: 44,

  terminate(packet) {
    packet[112] = STREAM_TERMINATED;
  },

  groupOf: (packet) => groupOfUniverse(addressedUniverse(packet)),

  discoveryPackets(universes, source) {
    const pageCount = Math.ceil(universes.length / UNIVERSES_PER_PAGE);
    return Array.from({ length: pageCount }, (_, page) => {
      const listed = universes.slice(page * UNIVERSES_PER_PAGE, (page + 1) * UNIVERSES_PER_PAGE);
      const packet = Buffer.alloc(120 + 2 * listed.length);
      writeOpening(packet, source, ROOT_EXTENDED, FRAMING_DISCOVERY);
      writeName(packet, source);
      openLayer(packet, 112);
      packet.writeUInt32BE(UNIVERSE_LIST, 114);
      packet[118] = page;
      packet[119] = pageCount - 1;
      listed.forEach((universe, index) => packet.writeUInt16BE(universe, 120 + 2 * index));
      return packet;
    });
  },
};
