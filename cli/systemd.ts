import { lastError, ON_LINUX, SOCK_DGRAM, socket } from '../workers/output/linux.ts';
import { systemCall } from '../workers/shared/system-call.ts';

const AF_UNIX = 1;
const SOCK_NONBLOCK = 0x800;
const SOCK_CLOEXEC = 0x80000;

const sendTo = systemCall('long sendto(int, void *, size_t, int, void *, uint32_t)');

/** Speaks sd_notify, where systemd listens for it. Node has no datagram sockets in the file system. */
export function connectToSystemd(onWarning: (message: string) => void) {
  const path = process.env.NOTIFY_SOCKET;
  if (!path || !ON_LINUX) return undefined;
  const descriptor = socket(AF_UNIX, SOCK_DGRAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  // A `struct sockaddr_un`. An @ stands for the zero that begins an abstract name.
  const address = Buffer.concat([Buffer.of(AF_UNIX, 0), Buffer.from(path.replace(/^@/, '\0'))]);

  return (...lines: string[]): void => {
    const packet = Buffer.from(lines.join('\n'));
    if (sendTo(descriptor, packet, packet.length, 0, address, address.length) < 0)
      onWarning(`systemd could not be told how the engine is doing (${lastError()}).`);
  };
}
