import type { IncomingHttpHeaders, IncomingMessage } from 'node:http';
import { hostname, networkInterfaces } from 'node:os';
import { Refusal } from '../../engine/refusal.ts';
import { isLoopback, isProxied } from '../contract/loopback.ts';

/** What mDNS and home routers put after a machine's name. Nobody can register these on the internet. */
const LOCAL_DOMAINS = ['local', 'lan', 'home', 'home.arpa', 'internal', 'localdomain'];

/**
 * Refuses what a foreign web page could send, directly (which shows in Origin) or by pointing its own name at this
 * machine (which shows in Host). Returns whether the request was made on this machine, to loopback.
 */
export function checkOrigin({ headers, socket }: IncomingMessage, allowedHosts: readonly string[]): boolean {
  const name = nameInHost(headers.host);
  const toLoopback = name !== undefined && isLoopback(name);
  const reached = plainAddress(socket.localAddress);
  if (!toLoopback && !(name && (name === reached || isOwnName(name, allowedHosts)))) {
    const hint = "Use this machine's address or name, or add the name to the setting allowedHosts.";
    throw new Refusal('FORBIDDEN', 'The Host header does not name this machine.', hint);
  }
  if (headers.origin !== undefined && !isOwnPage(headers.origin, headers)) {
    const hint = "Use the engine's own page, or a client that is not a browser.";
    throw new Refusal('FORBIDDEN', 'The Origin header names a page that this engine does not serve.', hint);
  }
  return toLoopback && !isProxied(headers) && isLoopback(plainAddress(socket.remoteAddress));
}

/**
 * SameSite still lets pages on other ports of this machine send the cookie. So it counts only where the browser
 * names no other page, and on writes and sockets, where browsers always send Origin, only with that header.
 */
export function mayUseCookie({ headers, method }: IncomingMessage): boolean {
  if (headers.origin !== undefined) return isOwnPage(headers.origin, headers);
  const site = headers['sec-fetch-site'] ?? 'none';
  return (
    (method === 'GET' || method === 'HEAD') &&
    headers.upgrade === undefined &&
    (site === 'none' || site === 'same-origin') &&
    (headers.referer === undefined || isOwnPage(headers.referer, headers))
  );
}

function isOwnPage(address: string, { host }: IncomingHttpHeaders): boolean {
  const page = URL.parse(address);
  // A proxy in front may speak HTTPS.
  return (
    !!page && /^https?:$/.test(page.protocol) && URL.parse(`${page.protocol}//${host}`)?.host === page.host
  );
}

function nameInHost(host: string | undefined): string | undefined {
  if (host === undefined || /[@/\\?#]/.test(host)) return undefined;
  return URL.parse(`http://${host}`)?.hostname.replace(/^\[|\]$|\.$/g, '');
}

function isOwnName(name: string, allowedHosts: readonly string[]): boolean {
  const full = hostname().toLowerCase();
  const [short] = full.split('.');
  const names = [full, short, ...LOCAL_DOMAINS.map((domain) => `${short}.${domain}`)];
  if (names.includes(name) || allowedHosts.some((allowed) => allowed.toLowerCase() === name)) return true;
  return Object.values(networkInterfaces()).some((each) => each?.some(({ address }) => address === name));
}

function plainAddress(address = ''): string {
  return address.replace(/^::ffff:/, '');
}
