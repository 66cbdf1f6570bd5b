import { once } from 'node:events';
import { createServer as createHttpServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { isIPv6, type AddressInfo } from 'node:net';
import { setTimeout as delay } from 'node:timers/promises';
import { toNodeHandler } from '@modelcontextprotocol/node';
import { createMcpHandler, isLegacyRequest } from '@modelcontextprotocol/server';
import { ApiError } from '../../api/client/client.ts';
import { MAX_UPLOAD_BYTES } from '../../api/contract/limits.ts';
import { log, type McpOptions } from '../options.ts';
import { createServer } from '../server.ts';
import { attempt } from '../session.ts';
import { isListen, Subscriptions } from '../subscriptions.ts';
import { admit, askEngine, type Visitor } from './door.ts';
import { OlderClients } from './older-clients.ts';

const PATH = '/mcp';
/** How long calls under way get to finish when the server stops. One of them may be what is stopping it. */
const DRAIN_MS = 1500;
const JSON_RPC = { parseError: -32700, refused: -32000 };

export async function serveHttp(options: McpOptions): Promise<{ url: string; close(): Promise<void> }> {
  const instructions = await options.readGuide('briefing');
  const olderClients = new OlderClients(instructions);
  const onerror = (error: Error) => log(options, 'info', error.message);

  async function answer(request: Request, visitor: Visitor): Promise<Response> {
    if (new URL(request.url).pathname.replace(/\/$/, '') !== PATH) {
      return refuse(new ApiError('NOT_FOUND', 'Nothing is served here.', `Use ${PATH}.`, [], 404));
    }
    let body: unknown;
    try {
      if (request.method === 'POST') body = await request.json();
    } catch {
      return Response.json(rpcError(JSON_RPC.parseError, 'The body is not valid JSON.'), { status: 400 });
    }
    // A tool call meets the engine's own check anyway, and is spared this round trip.
    if (!visitor.token && (body as { method?: unknown } | null)?.method !== 'tools/call') {
      const refusal = await attempt(askEngine(visitor, true));
      if (refusal) return refuse(refusal);
    }
    if (await isLegacyRequest(request, body)) return olderClients.serve(request, body, visitor);

    const handler = createMcpHandler(() => createServer(visitor, instructions), {
      legacy: 'reject',
      onerror,
    });
    if (!isListen(body)) return handler.fetch(request, { parsedBody: body });
    const subscriptions = new Subscriptions(visitor.engine, {
      onChange: (uri) => handler.notify.resourceUpdated(uri),
      onRefused: () => void handler.close(),
    });
    await subscriptions.addFromListen(body);
    const response = await handler.fetch(request, { parsedBody: body });
    return withEnd(response, () => subscriptions.close());
  }

  async function serve(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const visitor = await attempt(admit(request, options));
    if (visitor instanceof ApiError) {
      // Its body is never read.
      const refusal = refuse(visitor);
      response.writeHead(refusal.status, Object.fromEntries(refusal.headers)).end(await refusal.text());
      return;
    }
    const handler = { fetch: (webRequest: Request) => answer(webRequest, visitor) };
    await toNodeHandler(handler, { maxRequestBodySize: MAX_UPLOAD_BYTES, onerror })(request, response);
  }

  const underWay = new Set<Promise<void>>();
  const server = createHttpServer((request, response) => {
    const work = serve(request, response)
      .catch((error: Error) => {
        log(options, 'error', error.message);
        response.destroy();
      })
      .finally(() => underWay.delete(work));
    underWay.add(work);
  });
  await once(server.listen(options.port, options.host), 'listening').catch((error: NodeJS.ErrnoException) => {
    const { host, port } = options;
    throw new Error(
      error.code === 'EADDRINUSE'
        ? `Port ${port} is in use.`
        : `Cannot listen on ${host}, port ${port} (${error.code}).`,
    );
  });

  const { address, port } = server.address() as AddressInfo;
  const host = address === '0.0.0.0' || address === '::' ? '127.0.0.1' : address;
  return {
    url: `http://${isIPv6(host) ? `[${host}]` : host}:${port}${PATH}`,
    async close() {
      server.close();
      olderClients.close();
      await Promise.race([Promise.all(underWay), delay(DRAIN_MS, undefined, { ref: false })]);
      server.closeAllConnections();
    },
  };
}

function rpcError(code: number, message: string, data?: object) {
  return { jsonrpc: '2.0', id: null, error: { code, message, data } };
}

function refuse(error: ApiError): Response {
  const { code, message, hint, status } = error;
  const headers = status === 401 ? { 'WWW-Authenticate': 'Bearer realm="Ledloom"' } : undefined;
  return Response.json(rpcError(JSON_RPC.refused, `${code}: ${message} ${hint}`, error), { status, headers });
}

/** The same response, which calls `onEnd` when its body ends, from whichever side. */
function withEnd(response: Response, onEnd: () => void): Response {
  const { readable, writable } = new TransformStream();
  void response.body!.pipeTo(writable).then(onEnd, onEnd);
  return new Response(readable, response);
}
