import type { IncomingMessage } from 'node:http';
import { isIPv4 } from 'node:net';
import { Refusal } from '../../engine/refusal.ts';
import { SCOPES } from '../contract/operation.ts';
import type { Caller } from '../wrapper/caller.ts';

const LOCAL: Caller = { surface: 'rest', name: 'local', scopes: SCOPES };

/**
 * Says who is calling, or refuses. Any web page can aim requests at loopback, directly (which shows in Origin) or
 * by pointing its own name there (which shows in Host).
 */
export function admit({ headers, socket }: IncomingMessage): Caller {
  if (!isLoopback(socket.remoteAddress?.replace(/^::ffff:/, '') ?? '')) {
    const hint = 'Call from the machine that runs the engine, or through an SSH tunnel.';
    throw new Refusal('UNAUTHORIZED', 'Requests from other machines are not accepted.', hint);
  }
  const host = loopbackUrl(`http://${headers.host}`);
  if (!host) {
    const hint = 'Address the engine as 127.0.0.1 or localhost.';
    throw new Refusal('FORBIDDEN', 'The Host header does not name this machine.', hint);
  }
  if (headers.origin !== undefined && loopbackUrl(headers.origin)?.port !== host.port) {
    const hint = "Use the engine's own page, or a client that is not a browser.";
    throw new Refusal('FORBIDDEN', 'The Origin header names a page that this engine does not serve.', hint);
  }
  return LOCAL;
}

function loopbackUrl(text: string): URL | undefined {
  if (!URL.canParse(text)) return undefined;
  const url = new URL(text);
  return url.protocol === 'http:' && !url.username && isLoopback(url.hostname) ? url : undefined;
}

function isLoopback(name: string): boolean {
  return ['localhost', '::1', '[::1]'].includes(name) || (isIPv4(name) && name.startsWith('127.'));
}
