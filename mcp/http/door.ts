import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';
import { ApiError } from '../../api/client/client.ts';
import { isLoopback, isProxied } from '../../api/contract/loopback.ts';
import type { McpOptions } from '../options.ts';
import { openSession } from '../open-session.ts';
import { accessOf, type Session } from '../session.ts';

export interface Visitor extends Session {
  /** As presented; empty for none. */
  token: string;
}

const TOKEN_HINT = 'Send a token from `ledloom token create` in the header Authorization: Bearer.';

/** Lets one request in with the rights of its own token, or rejects with an `ApiError` that has a status. */
export async function admit(
  { headers, socket }: Pick<IncomingMessage, 'headers' | 'socket'>,
  options: McpOptions,
): Promise<Visitor> {
  const host = `http://${headers.host}`;
  // A web page that points its own name at this machine gives itself away in Host.
  const namesLoopback = URL.canParse(host) && isLoopback(new URL(host).hostname);
  // No page is served from here, so this server's own origin is no page's.
  const fromPage = headers.origin !== undefined && !(namesLoopback && headers.origin === host);
  if (fromPage)
    throw forbidden('Requests from web pages are refused.', 'Use an MCP client that is not a browser.');
  if (!namesLoopback && isLoopback(options.host)) {
    throw forbidden('The Host header does not name this machine.', 'Address it as 127.0.0.1 or localhost.');
  }

  const token = String(headers.authorization?.replace(/^bearer +/i, '') ?? headers['x-api-key'] ?? '');
  const isLocal = namesLoopback && isLoopback(socket.remoteAddress ?? '') && !isProxied(headers);
  const mayBeAnonymous = isLocal && !options.httpToken;
  if (!token && !mayBeAnonymous) throw unauthorized('This request needs a token.');

  const isOwnToken = options.httpToken !== undefined && isSameSecret(token, options.httpToken);
  const session = openSession(options, isOwnToken ? options.apiKey : token || undefined);
  // Those who need no word from the engine get in while it is down, and its tools tell them what is wrong.
  if (token) await askEngine(session, isOwnToken || mayBeAnonymous);
  return { ...session, token };
}

/** Rejects if the engine refuses the session's token, or its lack of one. */
export async function askEngine(session: Session, trustedWithoutAnswer: boolean): Promise<void> {
  const access = await accessOf(session);
  if (!(access instanceof ApiError)) return;
  if (access.code === 'UNAUTHORIZED') throw unauthorized(access.message);
  if (!trustedWithoutAnswer) throw unauthorized(`The engine could not check the token (${access.code}).`);
}

const forbidden = (detail: string, hint: string) => new ApiError('FORBIDDEN', detail, hint, [], 403);
const unauthorized = (detail: string) => new ApiError('UNAUTHORIZED', detail, TOKEN_HINT, [], 401);

function isSameSecret(one: string, other: string): boolean {
  const digest = (text: string) => createHash('sha256').update(text).digest();
  return timingSafeEqual(digest(one), digest(other));
}
