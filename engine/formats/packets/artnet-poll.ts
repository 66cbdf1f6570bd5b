import { artnetNodeSchema, type ArtnetNode } from '../../rig/network-schema.ts';
import { ARTNET_ID, artnet, writeOpening } from './artnet.ts';

const OP_POLL = 0x2000;
const OP_POLL_REPLY = 0x2100;
const TARGETED = 0x20;
const POLL_BYTES = 22;
const SHORTEST_POLL = 14;
const REPLY_BYTES = 239;
const SHORTEST_REPLY = 207;
const PORTS_PER_REPLY = 4;
const MOST_REPLIES = 255;
const OUTPUT_PORT = 0x80;
const INPUT_PORT = 0x40;
const DATA_FLOWING = 0x80;
const UNKNOWN_OEM = 0x00ff;
const PROTOTYPE_MAKER = 0x7ff0;
const STYLE_CONTROLLER = 1;
const STYLE_MEDIA_SERVER = 2;
const WIDE_ADDRESSES = 0x08;
/** In the order of the style codes. */
const KINDS = artnetNodeSchema.shape.kind.options;

/** A copy of `size` bytes, in which fields that an older sender leaves out read as 0. */
function open(packet: Buffer, opcode: number, shortest: number, size: number): Buffer | undefined {
  if (packet.length < shortest || packet.toString('latin1', 0, 8) !== ARTNET_ID) return undefined;
  return packet.readUInt16LE(8) === opcode ? Buffer.concat([packet], size) : undefined;
}

/** Asks every node for one reply, and for no reports after it. */
export function pollPacket(): Buffer {
  return writeOpening(Buffer.alloc(SHORTEST_POLL), OP_POLL);
}

/** The universes that a poll asks about. Undefined for any other packet. */
export function readPoll(packet: Buffer): { first: number; last: number } | undefined {
  const poll = open(packet, OP_POLL, SHORTEST_POLL, POLL_BYTES);
  if (!poll) return undefined;
  return poll[12]! & TARGETED
    ? { first: poll.readUInt16BE(16), last: poll.readUInt16BE(14) }
    : artnet.universes;
}

/** Introduces a controller that feeds `universes`, given in ascending order, into the network. */
export function replyPackets(
  { host, mac, name, longName }: Pick<ArtnetNode, 'host' | 'mac' | 'name' | 'longName'>,
  universes: readonly number[],
): Buffer[] {
  // The ports of one reply share all but the last four bits of their address.
  const groups: number[][] = [];
  for (const universe of universes) {
    const group = groups.at(-1);
    if (group && group.length < PORTS_PER_REPLY && group[0]! >> 4 === universe >> 4) group.push(universe);
    else groups.push([universe]);
  }
  return groups.slice(0, MOST_REPLIES).map((group, index) => {
    const packet = writeOpening(Buffer.alloc(REPLY_BYTES), OP_POLL_REPLY);
    // A reply has the address where other packets have the version.
    for (const offset of [10, 207]) packet.set(host.split('.').map(Number), offset);
    packet.writeUInt16LE(artnet.defaultPort, 14);
    packet.set([group[0]! >> 8, (group[0]! >> 4) & 15], 18);
    packet.writeUInt16BE(UNKNOWN_OEM, 20);
    packet.writeUInt16LE(PROTOTYPE_MAKER, 24);
    packet.write(name, 26, 17);
    packet.write(longName, 44, 63);
    packet.write('#0001 [0000] Sending', 108);
    packet.writeUInt16BE(group.length, 172);
    group.forEach((universe, port) => {
      packet[174 + port] = INPUT_PORT;
      packet[178 + port] = DATA_FLOWING;
      packet[186 + port] = universe & 15;
    });
    packet[200] = STYLE_CONTROLLER;
    packet.write(mac.replaceAll(':', ''), 201, 6, 'hex');
    packet[211] = index + 1;
    packet[212] = WIDE_ADDRESSES;
    return packet;
  });
}

/** Introduces a media server that takes one universe from the network. */
export function nodeReply(self: Parameters<typeof replyPackets>[0], universe: number): Buffer {
  const packet = replyPackets(self, [universe])[0]!;
  packet.fill(0, 108, 172).write('#0001 [0000] Listening', 108);
  packet.fill(0, 174, 194);
  packet[174] = OUTPUT_PORT;
  packet[190] = universe & 15;
  packet[200] = STYLE_MEDIA_SERVER;
  return packet;
}

/** What one reply says of its sender; a large node sends several. Undefined for any other packet. */
export function readReply(packet: Buffer): Omit<ArtnetNode, 'host'> | undefined {
  const reply = open(packet, OP_POLL_REPLY, SHORTEST_REPLY, REPLY_BYTES);
  if (!reply) return undefined;
  const text = (start: number, end: number) => reply.toString('utf8', start, end).split('\0')[0]!.trim();
  const base = ((reply[18]! & 127) << 8) | ((reply[19]! & 15) << 4);
  // Port counts are often wrong, and some nodes repeat the sub-net in each port's address.
  const universes = (type: number, switches: number) =>
    [0, 1, 2, 3]
      .filter((port) => reply[174 + port]! & type)
      .map((port) => base | (reply[switches + port]! & 15));
  return {
    name: text(26, 44),
    longName: text(44, 108),
    kind: KINDS[reply[200]!] ?? 'unknown',
    mac: reply.toString('hex', 201, 207).replace(/..\B/g, '$&:'),
    report: text(108, 172),
    outputUniverses: universes(OUTPUT_PORT, 190),
    inputUniverses: universes(INPUT_PORT, 186),
  };
}
