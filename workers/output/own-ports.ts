import { now } from '../shared/clock.ts';
import type { OpenSocket } from './socket.ts';

/** A closed socket's last packets may still be waiting to be read. */
const LINGER_SECONDS = 10;

/** For each UDP port, until when packets from it on this machine are our own output. Shared between threads. */
export function createOwnPorts(): Float64Array {
  return new Float64Array(new SharedArrayBuffer(65536 * Float64Array.BYTES_PER_ELEMENT));
}

export function isOwnPort(ownPorts: Float64Array, port: number): boolean {
  return ownPorts[port]! > now();
}

/** For when the thread that sends has ended. */
export function releaseOwnPorts(ownPorts: Float64Array): void {
  for (let port = 0; (port = ownPorts.indexOf(Infinity, port)) >= 0;) ownPorts[port] = now() + LINGER_SECONDS;
}

/** Notes each socket's port before it sends anything. */
export function notingPorts(open: OpenSocket, ownPorts: Float64Array): OpenSocket {
  return async (path, onError) => {
    const socket = await open(path, onError);
    const close = socket.close.bind(socket);
    ownPorts[socket.port] = Infinity;
    socket.close = () => {
      ownPorts[socket.port] = now() + LINGER_SECONDS;
      close();
    };
    return socket;
  };
}
