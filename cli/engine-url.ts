import { isIPv6 } from 'node:net';

/** Where this machine reaches an engine that listens on that host and port. */
export function engineUrl(host: string, port: number): string {
  if (host === '0.0.0.0' || host === '::') return `http://127.0.0.1:${port}`;
  return `http://${isIPv6(host) ? `[${host}]` : host}:${port}`;
}
