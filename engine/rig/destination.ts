import { PROTOCOLS } from '../formats/packets/protocols.ts';
import type { Output, ProtocolName } from './output-schema.ts';

export interface Destination {
  /** Equal for outputs that can share a socket. */
  key: string;
  /** For messages, as in `10.0.0.20:6454 on eth1`. */
  label: string;
  protocol: ProtocolName;
  /** Absent in multicast, and in a broadcast to whatever network the interface is on. */
  host: string | undefined;
  port: number;
  multicast: boolean;
  interface: string | undefined;
}

/** Undefined for an output that sends nothing. */
export function destinationOf(output: Output): Destination | undefined {
  const { protocol, delivery = 'unicast', port = PROTOCOLS[protocol].defaultPort } = output;
  const host = output.host === 'localhost' ? '127.0.0.1' : output.host;
  if (host === undefined && delivery === 'unicast') return undefined;
  const label = `${host ?? delivery}:${port}${output.interface ? ` on ${output.interface}` : ''}`;
  const multicast = delivery === 'multicast';
  return { key: `${protocol} ${label}`, label, protocol, host, port, multicast, interface: output.interface };
}
