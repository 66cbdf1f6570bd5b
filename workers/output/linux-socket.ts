import { Messages, MMSGHDR_BYTES, SOL_UDP, UDP_SEGMENT } from './linux-messages.ts';
import { lastError, systemCall } from './linux.ts';
import { SEND_BUFFER_BYTES, type Batch, type OpenSocket, type PacketSocket } from './socket.ts';

const AF_INET = 2;
const SOCK_DGRAM = 2;
const SOCK_NONBLOCK = 0o4000;
const SOCK_CLOEXEC = 0o2000000;
const SOL_SOCKET = 1;
const SO_BROADCAST = 6;
const SO_SNDBUF = 7;
/** What a kernel, a driver or a route with small packets answers when it will not segment. */
const SEGMENTATION_REFUSED = ['EIO', 'EINVAL', 'EMSGSIZE'];

const socket = systemCall('int socket(int, int, int)');
const connect = systemCall('int connect(int, void *, uint32_t)');
const setsockopt = systemCall('int setsockopt(int, int, int, void *, uint32_t)');
const getsockopt = systemCall('int getsockopt(int, int, int, void *, void *)');
const sendmmsg = systemCall('int sendmmsg(int, uintptr_t, uint32_t, int)');
const close = systemCall('int close(int)');

/** Hands the kernel a whole batch in one call, and lets it cut up to 64 packets out of each message. */
class LinuxSocket implements PacketSocket {
  readonly draining = false;
  private readonly messages = new WeakMap<Batch, Messages>();
  private canSegment: boolean;

  constructor(
    private readonly descriptor: number,
    private readonly onError: (code: string) => void,
  ) {
    // A kernel that does not know the option would ignore it and send one huge datagram.
    this.canSegment = getsockopt(descriptor, SOL_UDP, UDP_SEGMENT, Int32Array.of(0), Int32Array.of(4)) === 0;
  }

  send(batch: Batch, first: number): number {
    const { address, count, firstPackets, segmented } = this.describe(batch);
    let next = firstPackets.indexOf(first);
    let refusedAt = -1;
    while (next < count) {
      const sent = sendmmsg(this.descriptor, address + next * MMSGHDR_BYTES, count - next, 0);
      if (sent > 0) {
        next += sent;
        continue;
      }
      const code = lastError();
      if (code === 'EAGAIN') break;
      if (segmented && SEGMENTATION_REFUSED.includes(code)) {
        this.canSegment = false;
        return this.send(batch, firstPackets[next]!);
      }
      this.onError(code);
      // A closed port is news of an earlier packet, and this one has yet to be tried.
      if (code !== 'ECONNREFUSED' || refusedAt === next) break;
      refusedAt = next;
    }
    return firstPackets[next]!;
  }

  close(): void {
    close(this.descriptor);
  }

  private describe(batch: Batch): Messages {
    const segmented = this.canSegment && batch.mergeable;
    let messages = this.messages.get(batch);
    if (messages?.segmented !== segmented)
      this.messages.set(batch, (messages = new Messages(batch, segmented)));
    return messages;
  }
}

export const openLinuxSocket: OpenSocket = (address, port, onError) => {
  const peer = Buffer.alloc(16);
  peer.writeUInt16LE(AF_INET, 0);
  peer.writeUInt16BE(port, 2);
  peer.set(address.split('.').map(Number), 4);

  const descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  const opened =
    descriptor >= 0 &&
    setsockopt(descriptor, SOL_SOCKET, SO_SNDBUF, Int32Array.of(SEND_BUFFER_BYTES), 4) === 0 &&
    setsockopt(descriptor, SOL_SOCKET, SO_BROADCAST, Int32Array.of(1), 4) === 0 &&
    connect(descriptor, peer, peer.length) === 0;
  if (opened) return Promise.resolve(new LinuxSocket(descriptor, onError));

  const code = lastError();
  if (descriptor >= 0) close(descriptor);
  return Promise.reject(Object.assign(new Error(code), { code }));
};
