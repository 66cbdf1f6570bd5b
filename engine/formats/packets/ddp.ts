import type { Protocol } from './protocol.ts';

const VERSION_1 = 0x40;
const PUSH = 0x01;
const RGB_8_BIT = 0x0b;
const RGBW_8_BIT = 0x1b;
const DISPLAY = 1;
const HEADER_BYTES = 10;

export const ddp: Protocol = {
  label: 'DDP',
  defaultPort: 4048,
  headerBytes: HEADER_BYTES,
  // A whole number of both RGB and RGBW pixels.
  maxChannels: 1440,

  writeHeader(packet, { start, length, channelsPerPixel }, { sync }, lastOfFrame) {
    packet[0] = lastOfFrame && !sync ? VERSION_1 | PUSH : VERSION_1;
    packet[2] = channelsPerPixel === 4 ? RGBW_8_BIT : RGB_8_BIT;
    packet[3] = DISPLAY;
    packet.writeUInt32BE(start, 4);
    packet.writeUInt16BE(length, 8);
  },

  sequenceOffset: 1,
  sequence: (_frames, packets) => 1 + (packets % 15),

  syncPacket() {
    const packet = Buffer.alloc(HEADER_BYTES);
    packet.set([VERSION_1 | PUSH, 0, RGB_8_BIT, DISPLAY]);
    return packet;
  },
  syncSequenceOffset: 1,
};
