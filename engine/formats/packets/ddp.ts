import type { Protocol } from './protocol.ts';

const VERSION_1 = 0x40;
const PUSH = 0x01;
const [RGB, RGBW, GREY] = [0x08, 0x18, 0x20];
const [BITS_8, BITS_16] = [0x03, 0x04];
const UNDEFINED_TYPE = 0;
const KIND_BY_COLORS: Partial<Record<number, number>> = { 1: GREY, 3: RGB, 4: RGBW };
const DISPLAY = 1;
const HEADER_BYTES = 10;

export const ddp: Protocol = {
  label: 'DDP',
  defaultPort: 4048,
  headerBytes: HEADER_BYTES,
  // A whole number of both RGB and RGBW pixels.
  maxChannels: 1440,

  dataType(colors, wide) {
    const kind = KIND_BY_COLORS[colors];
    return kind === undefined ? UNDEFINED_TYPE : kind | (wide ? BITS_16 : BITS_8);
  },

  writeHeader(packet, { start, length, dataType }, { sync }, lastOfFrame) {
    packet[0] = lastOfFrame && !sync ? VERSION_1 | PUSH : VERSION_1;
    packet[2] = dataType;
    packet[3] = DISPLAY;
    packet.writeUInt32BE(start, 4);
    packet.writeUInt16BE(length, 8);
  },

  sequenceOffset: 1,
  sequence: (_frames, packets) => 1 + (packets % 15),

  syncPacket() {
    const packet = Buffer.alloc(HEADER_BYTES);
    packet.set([VERSION_1 | PUSH, 0, RGB | BITS_8, DISPLAY]);
    return packet;
  },
  syncSequenceOffset: 1,
};
