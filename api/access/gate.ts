import type { IncomingMessage } from 'node:http';
import { parseCookie } from 'cookie';
import { Refusal } from '../../engine/refusal.ts';
import type { Settings } from '../../engine/settings/schema.ts';
import { LOCAL_NAME } from '../contract/access.ts';
import { CLIENT_SURFACES, SURFACE_HEADER } from '../contract/headers.ts';
import { SCOPES } from '../contract/operation.ts';
import type { Caller } from '../wrapper/caller.ts';
import { checkOrigin, mayUseCookie } from './origin.ts';
import type { Tokens } from './tokens.ts';

const WITHOUT_LIVE = SCOPES.filter((scope) => scope !== 'live');
const TOKEN_HINT =
  'Send a token as "Authorization: Bearer TOKEN". `ledloom token create` makes one on the machine of the engine.';

/** Says who is calling, or refuses. */
export type Admit = (request: IncomingMessage) => Caller;

export function createGate(tokens: Tokens, settings: () => Settings, listeningOn: string): Admit {
  function identify(request: IncomingMessage, local: boolean, surface: Caller['surface']): Caller {
    const secret = tokenIn(request);
    const session = secret === undefined ? sessionIn(request) : undefined;
    const token =
      secret === undefined ? session && tokens.verify(session, 'sessionHash') : tokens.verify(secret, 'hash');
    if (token) {
      // The agent in a browser borrows the operator's session, and was not given that token.
      const borrowed = secret === undefined && surface === 'mcp' && !settings().mcpLive;
      const scopes = borrowed ? token.scopes.filter((scope) => scope !== 'live') : token.scopes;
      return { surface, name: token.name, scopes, tokenId: token.id };
    }

    // A wrong token never falls back to the rights of having none. A stale cookie does, as nobody chose to send it.
    if (secret !== undefined) throw unauthorized('The token is unknown, or has been revoked.');
    if (!local)
      throw unauthorized('A request needs a token, unless it is made on this machine to 127.0.0.1.');
    const scopes = scopesWithoutToken(surface, settings());
    if (!scopes) throw unauthorized('This engine requires a token, also on its own machine.');
    return { surface, name: LOCAL_NAME, scopes };
  }

  return (request) => {
    const local = checkOrigin(request, [listeningOn, ...settings().allowedHosts]);
    const caller = identify(request, local, surfaceOf(request));
    const confirm = () => {
      const { scopes, tokenId } = identify(request, local, caller.surface);
      if (tokenId !== caller.tokenId || caller.scopes.some((scope) => !scopes.includes(scope))) {
        throw new Refusal('FORBIDDEN', 'Your rights were changed meanwhile.', 'Connect and try again.');
      }
    };
    return { ...caller, confirm };
  };
}

/** What a caller on this machine holds, if it is admitted at all. */
export function scopesWithoutToken(surface: string, { requireKey, mcpLive }: Settings) {
  if (requireKey) return undefined;
  return surface === 'mcp' && !mcpLive ? WITHOUT_LIVE : SCOPES;
}

export function tokenIn(request: IncomingMessage): string | undefined {
  const { authorization, 'x-api-key': key } = request.headers;
  // Other schemes belong to a proxy in front.
  const bearer = /^bearer(?: +|$)(.*)/i.exec(authorization ?? '')?.[1];
  const given = new Set([bearer, key, offered(request, 'token')].flatMap((each) => each ?? []));
  if (given.size > 1) throw unauthorized('The request carries two different tokens.');
  return [...given][0];
}

/** Browsers share cookies among a machine's ports, so each engine names its own. */
export function cookieNameOf({ socket }: IncomingMessage): string {
  return `ledloom-${socket.localPort}`;
}

const sessions = new WeakMap<IncomingMessage, string | undefined>();

/** Remembered, as a closed socket no longer knows its port. */
function sessionIn(request: IncomingMessage): string | undefined {
  const { cookie } = request.headers;
  if (cookie === undefined || !mayUseCookie(request)) return undefined;
  return sessions.getOrInsertComputed(request, () => parseCookie(cookie)[cookieNameOf(request)]);
}

function surfaceOf(request: IncomingMessage): Caller['surface'] {
  const named = request.headers[SURFACE_HEADER.toLowerCase()] ?? offered(request, 'surface');
  if (named === undefined) return request.headers['sec-websocket-key'] ? 'websocket' : 'rest';
  const surface = CLIENT_SURFACES.find((known) => known === String(named).toLowerCase());
  if (surface) return surface;
  // A misspelt "mcp" would otherwise gain `live`.
  const detail = `${SURFACE_HEADER} must be one of ${CLIENT_SURFACES.join(', ')}.`;
  throw new Refusal('VALIDATION_FAILED', detail, 'Correct it, or leave it out.');
}

/** A browser cannot add headers to a WebSocket, but it can offer subprotocols such as `surface.console`. */
function offered({ headers }: IncomingMessage, kind: 'token' | 'surface'): string | undefined {
  const protocols = headers['sec-websocket-protocol']?.split(',').map((protocol) => protocol.trim());
  return protocols?.find((protocol) => protocol.startsWith(`${kind}.`))?.slice(kind.length + 1);
}

function unauthorized(detail: string): Refusal {
  return new Refusal('UNAUTHORIZED', detail, TOKEN_HINT);
}
