import { closeSync, openSync } from 'node:fs';
import { systemCall } from '../shared/system-call.ts';
import { Messages, MMSGHDR_BYTES, SOL_UDP, UDP_SEGMENT } from './linux-messages.ts';
import { AF_INET, SOCK_DGRAM, SOCKADDR_BYTES, SOL_SOCKET } from './linux.ts';
import { bind, getsockopt, lastError, setOption, socket, socketAddress } from './linux.ts';
import { SEND_BUFFER_BYTES, systemError } from './socket.ts';
import type { Batch, OpenSocket, PacketSocket, Path } from './socket.ts';

const SOCK_NONBLOCK = 0o4000;
const SOCK_CLOEXEC = 0o2000000;
const SO_BROADCAST = 6;
const SO_SNDBUF = 7;
const SO_RCVBUF = 8;
const SO_BINDTODEVICE = 25;
const SOL_IP = 0;
const IP_RECVERR = 11;
/** What a kernel, a driver or a route with small packets answers when it will not segment. */
const SEGMENTATION_REFUSED = ['EIO', 'EINVAL', 'EMSGSIZE'];

const connect = systemCall('int connect(int, void *, uint32_t)');
const sendmmsg = systemCall('int sendmmsg(int, uintptr_t, uint32_t, int)');
const getsockname = systemCall('int getsockname(int, void *, void *)');
const close = systemCall('int close(int)');
const dup3 = systemCall('int dup3(int, int, int)');

/** Hands the kernel a whole batch in one call, and lets it cut up to 64 packets out of each message. */
class LinuxSocket implements PacketSocket {
  readonly draining = false;
  readonly port: number;
  private readonly messages = new WeakMap<Batch, Messages>();
  private canSegment: boolean;

  constructor(
    private readonly descriptor: number,
    private readonly path: Path,
    private readonly onError: (code: string) => void,
  ) {
    // A kernel that does not know the option would ignore it and send one huge datagram.
    this.canSegment = getsockopt(descriptor, SOL_UDP, UDP_SEGMENT, Int32Array.of(0), Int32Array.of(4)) === 0;
    const own = Buffer.alloc(SOCKADDR_BYTES);
    getsockname(descriptor, own, Int32Array.of(SOCKADDR_BYTES));
    this.port = own.readUInt16BE(2);
  }

  send(batch: Batch, first: number, limit: number): number {
    const { address, count, firstPackets, segmented } = this.describe(batch, first, limit);
    let next = segmented ? firstPackets.indexOf(first) : first;
    const end = Math.min(count, next + limit);
    let refusedAt = -1;
    while (next < end) {
      const sent = sendmmsg(this.descriptor, address + next * MMSGHDR_BYTES, end - next, 0);
      if (sent > 0) {
        next += sent;
        continue;
      }
      const code = lastError();
      if (code === 'EAGAIN') break;
      if (segmented && SEGMENTATION_REFUSED.includes(code)) {
        this.canSegment = false;
        return this.send(batch, firstPackets[next]!, limit);
      }
      this.onError(code);
      // A closed port is news of an earlier packet, and this one has yet to be tried.
      if (code !== 'ECONNREFUSED' || refusedAt === next) break;
      refusedAt = next;
    }
    return firstPackets[next]!;
  }

  close(): void {
    closeSync(this.descriptor);
  }

  private describe(batch: Batch, first: number, limit: number): Messages {
    let messages = this.messages.get(batch);
    const sameAddress = typeof this.path.to === 'string';
    // A batch that was begun packet by packet may have stopped in the middle of a message.
    const whole = limit === Infinity && (first === 0 || messages?.segmented === true);
    const segmented = this.canSegment && batch.mergeable && sameAddress && whole;
    if (messages?.segmented !== segmented)
      this.messages.set(batch, (messages = new Messages(batch, segmented, this.path)));
    return messages;
  }
}

function keepToInterface(descriptor: number, { name, address }: NonNullable<Path['via']>): boolean {
  // A second address may be listed under a label such as eth0:1.
  const device = Buffer.from(name.replace(/:.*/, ''));
  return (
    setOption(descriptor, SOL_SOCKET, SO_BINDTODEVICE, device) === 0 &&
    bind(descriptor, socketAddress(address, 0), SOCKADDR_BYTES) === 0
  );
}

export const openLinuxSocket: OpenSocket = (path, onError) => Promise.try(open, path, onError);

function open(path: Path, onError: Parameters<OpenSocket>[1]): LinuxSocket {
  const { to, port, via } = path;
  const descriptor = socket(AF_INET, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  const opened =
    descriptor >= 0 &&
    setOption(descriptor, SOL_SOCKET, SO_SNDBUF, SEND_BUFFER_BYTES) === 0 &&
    setOption(descriptor, SOL_SOCKET, SO_BROADCAST, 1) === 0 &&
    // Only so does the kernel tell of a controller that answers no ARP request. The reports pile up
    // unread in the receive buffer, which is therefore as small as can be.
    setOption(descriptor, SOL_IP, IP_RECVERR, 1) === 0 &&
    setOption(descriptor, SOL_SOCKET, SO_RCVBUF, 0) === 0 &&
    (!via || keepToInterface(descriptor, via)) &&
    (typeof to !== 'string' || connect(descriptor, socketAddress(to, port), SOCKADDR_BYTES) === 0);
  try {
    if (!opened) throw systemError(lastError());
    // However a thread ends, Node closes the files that it has opened. So the socket takes the place of one.
    const tracked = openSync('/dev/null', 'r');
    dup3(descriptor, tracked, SOCK_CLOEXEC);
    return new LinuxSocket(tracked, path, onError);
  } finally {
    if (descriptor >= 0) close(descriptor);
  }
}
