import { positionOf, type TimeCodePosition } from '../time-code.ts';
import { ARTNET_ID, artnet, OP_DMX } from './artnet.ts';
import { UNIVERSE_CHANNELS } from './protocol.ts';
import { ACN_ID, FRAMING_DATA, ROOT_DATA, sacn, STREAM_TERMINATED } from './sacn.ts';

const OP_TIME_CODE = 0x9700;
const TIME_CODE_BYTES = 19;
const PREVIEW = 0x80;
const HIGHEST_PRIORITY = 200;

export interface Levels {
  kind: 'levels';
  universe: number;
  /** From channel 1. A view into the packet. */
  channels: Uint8Array;
  /** Only sACN has these. `cid` is 32 hexadecimal digits. */
  stream?: { cid: string; priority: number; sequence: number; terminated: boolean };
}

/** `other` is a sound packet of no use here, such as a sync. */
export type Incoming = Levels | ({ kind: 'time-code' } & TimeCodePosition) | { kind: 'other' | 'malformed' };

const OTHER = { kind: 'other' } as const;
const MALFORMED = { kind: 'malformed' } as const;

export function readArtnet(packet: Buffer): Incoming {
  if (packet.length < 12 || packet.toString('latin1', 0, 8) !== ARTNET_ID) return MALFORMED;
  const opcode = packet.readUInt16LE(8);
  if (opcode === OP_TIME_CODE) {
    const [frames = 0, seconds = 0, minutes = 0, hours = 0, type = 0] = packet.subarray(14);
    const position =
      packet.length >= TIME_CODE_BYTES && positionOf({ hours, minutes, seconds, frames, type });
    return position ? { kind: 'time-code', ...position } : MALFORMED;
  }
  if (opcode !== OP_DMX) return OTHER;
  const start = artnet.headerBytes;
  const length = packet.length > start ? packet.readUInt16BE(16) : 0;
  if (length === 0 || length > UNIVERSE_CHANNELS || start + length > packet.length) return MALFORMED;
  const universe = packet.readUInt16LE(14) & 0x7fff;
  return { kind: 'levels', universe, channels: packet.subarray(start, start + length) };
}

export function readSacn(packet: Buffer): Incoming {
  if (packet.length < 44 || packet.toString('latin1', 4, 13) !== ACN_ID) return MALFORMED;
  if (packet.readUInt32BE(18) !== ROOT_DATA) return OTHER;
  const start = sacn.headerBytes;
  if (packet.length < start || packet.readUInt32BE(40) !== FRAMING_DATA) return MALFORMED;
  // The start code counts as a value.
  const length = packet.readUInt16BE(123) - 1;
  const [priority, sequence, options] = [packet[108]!, packet[111]!, packet[112]!];
  if (length < 0 || length > UNIVERSE_CHANNELS || start + length > packet.length) return MALFORMED;
  if (priority > HIGHEST_PRIORITY) return MALFORMED;
  // Preview data is for visualisers, and another start code carries something other than levels.
  if (options & PREVIEW || packet[125] !== 0) return OTHER;
  const terminated = (options & STREAM_TERMINATED) !== 0;
  return {
    kind: 'levels',
    universe: packet.readUInt16BE(113),
    channels: packet.subarray(start, start + length),
    stream: { cid: packet.toString('hex', 22, 38), priority, sequence, terminated },
  };
}
