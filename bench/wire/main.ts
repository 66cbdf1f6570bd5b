import type { ProtocolName } from '../../engine/rig/output-schema.ts';
import { now } from '../../workers/shared/clock.ts';
import { answerParent } from '../child.ts';
import { PolledSocket } from '../receiver/socket.ts';
import { Line } from './line.ts';

const POLL_MS = 10;

interface Opening {
  protocol: ProtocolName;
  keepsFrames?: boolean;
  host?: string;
  port?: number;
}

const ports: { socket: PolledSocket; opening: Opening; line: Line }[] = [];
const lineFor = ({ protocol, keepsFrames = false }: Opening) => new Line(protocol, keepsFrames, now());

function drain(): void {
  for (const { socket, line } of ports)
    socket.drain((start, end) => line.add(socket.bytes.subarray(start, end), socket.arrival(start)));
}
setInterval(drain, POLL_MS);

const methods = {
  open(opening: Opening) {
    const socket = new PolledSocket(opening.host, opening.port);
    ports.push({ socket, opening, line: lineFor(opening) });
    return socket.port;
  },
  begin() {
    drain();
    for (const port of ports) port.line = lineFor(port.opening);
  },
  /** What has arrived since `begin`, by port. */
  read() {
    const time = now();
    drain();
    return new Map(ports.map(({ socket, line }) => [socket.port, line.read(time)]));
  },
};
answerParent(methods);

export type WireMethods = typeof methods;
