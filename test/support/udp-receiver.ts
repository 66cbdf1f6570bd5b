import { createSocket } from 'node:dgram';
import { EventEmitter, once } from 'node:events';
import { protocol as artnetProtocol } from 'artnet-protocol';
import { Packet as SacnPacket } from 'sacn';

/** A datagram as decoders that share no code with the product read it. */
export interface Received {
  protocol: 'artnet' | 'sacn' | 'ddp';
  kind: 'data' | 'sync' | 'discovery';
  bytes: Buffer;
  /** The channels of a data packet, otherwise empty. */
  data: Buffer;
  sequence?: number;
  /** For an sACN sync packet, the sync universe. */
  universe?: number;
  priority?: number;
  syncUniverse?: number;
  terminated?: boolean;
  cid?: string;
  /** sACN discovery. */
  universes?: number[];
  /** DDP. */
  offset?: number;
  push?: boolean;
}

const NO_DATA = Buffer.alloc(0);

function decodeArtnet(bytes: Buffer): Received {
  // artnet-protocol does not know ArtSync.
  if (bytes.readUInt16LE(8) === 0x5200) return { protocol: 'artnet', kind: 'sync', bytes, data: NO_DATA };
  const { universe, sequence, data } = artnetProtocol.decode(bytes) as artnetProtocol.ArtDmx;
  return { protocol: 'artnet', kind: 'data', bytes, universe, sequence, data: Buffer.from(data) };
}

function decodeSacn(bytes: Buffer): Received {
  const common = { protocol: 'sacn', bytes, cid: bytes.toString('hex', 22, 38), data: NO_DATA } as const;
  // The sacn package knows data packets only.
  if (bytes.readUInt32BE(18) === 8) {
    if (bytes.readUInt32BE(40) === 1) {
      return { ...common, kind: 'sync', sequence: bytes[44], universe: bytes.readUInt16BE(45) };
    }
    const length = (bytes.length - 120) / 2;
    const universes = Array.from({ length }, (_, index) => bytes.readUInt16BE(120 + 2 * index));
    return { ...common, kind: 'discovery', universes };
  }
  const { universe, sequence, priority, syncUniverse, options, payloadAsBuffer } = new SacnPacket(bytes);
  const terminated = (options & 0x40) !== 0;
  return {
    ...common,
    kind: 'data',
    universe,
    sequence,
    priority,
    syncUniverse,
    terminated,
    data: payloadAsBuffer!,
  };
}

function decodeDdp(bytes: Buffer): Received {
  const length = bytes.readUInt16BE(8);
  if (bytes[0]! >> 6 !== 1 || bytes.length !== 10 + length) {
    throw new Error(`Not Art-Net, sACN or DDP: ${bytes.toString('hex', 0, 24)}`);
  }
  return {
    protocol: 'ddp',
    kind: length > 0 ? 'data' : 'sync',
    bytes,
    sequence: bytes[1],
    push: (bytes[0]! & 1) === 1,
    offset: bytes.readUInt32BE(4),
    data: bytes.subarray(10),
  };
}

export function decodePacket(bytes: Buffer): Received {
  if (bytes.toString('latin1', 0, 8) === 'Art-Net\0') return decodeArtnet(bytes);
  return bytes.toString('latin1', 4, 13) === 'ASC-E1.17' ? decodeSacn(bytes) : decodeDdp(bytes);
}

export type Receiver = Awaited<ReturnType<typeof startReceiver>>;

/** Listens on loopback, by default on a free port, and keeps everything that arrives. */
export async function startReceiver({ host = '127.0.0.1', port = 0 } = {}) {
  const socket = createSocket({ type: 'udp4', recvBufferSize: 4 << 20 });
  const arrivals = new EventEmitter().setMaxListeners(0);
  const packets: Received[] = [];
  socket.on('message', (bytes) => {
    packets.push(decodePacket(bytes));
    arrivals.emit('packet');
  });
  await once(socket.bind(port, host), 'listening');

  /** The first packet that matches, from index `from` of `packets` on. */
  async function find(matches: (packet: Received) => boolean, from: number, seconds = 20) {
    const signal = AbortSignal.timeout(seconds * 1000);
    for (let index = from; ; index++) {
      while (index >= packets.length) {
        await once(arrivals, 'packet', { signal }).catch(() => {
          throw new Error(`No matching packet in ${seconds} s, among ${packets.length - from}`);
        });
      }
      if (matches(packets[index]!)) return packets[index]!;
    }
  }

  return {
    host,
    port: socket.address().port,
    packets,

    /** The next data packet that matches, among those that have not arrived yet. */
    next: (matches: (packet: Received) => boolean = () => true, seconds?: number) =>
      find((packet) => packet.kind === 'data' && matches(packet), packets.length, seconds),

    /** The first packet of any kind that matches, whether it has arrived already or not. */
    first: (matches: (packet: Received) => boolean, seconds?: number) => find(matches, 0, seconds),

    /** Waits until this many packets have arrived in all. */
    async received(count: number) {
      await find(() => true, count - 1);
      return packets;
    },

    /** The latest channels of a universe. */
    universe: (universe: number) =>
      packets.findLast((packet) => packet.kind === 'data' && packet.universe === universe)?.data,

    /** The first bytes of the frame that a DDP controller would hold by now. */
    ddpFrame(length: number) {
      const frame = Buffer.alloc(length);
      for (const { data, offset = length } of packets) if (offset < length) data.copy(frame, offset);
      return frame;
    },

    close: () => new Promise<void>((resolve) => socket.close(resolve)),
  };
}
