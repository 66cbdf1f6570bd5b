import { randomUUID } from 'node:crypto';
import {
  isInitializeRequest,
  WebStandardStreamableHTTPServerTransport as Transport,
} from '@modelcontextprotocol/server';
import { createServer } from '../server.ts';
import { Subscriptions } from '../subscriptions.ts';
import type { Visitor } from './door.ts';

const IDLE_MS = 30 * 60_000;
const MOST_SESSIONS = 1000;
const SESSION_HEADER = 'Mcp-Session-Id';

interface KeptSession {
  subscriptions: Subscriptions;
  /** Where its notifications go. */
  stream?: Transport;
  idleTimer: NodeJS.Timeout;
  /** Its client ended it. */
  deleted?: true;
}

/**
 * Serves the revisions before 2026. A session holds only subscriptions and their stream, and every request is
 * answered without one. So an id from before a restart or an idle spell goes on working.
 */
export class OlderClients {
  private readonly sessions = new Map<string, KeptSession>();

  constructor(private readonly instructions: string) {}

  async serve(request: Request, body: unknown, visitor: Visitor): Promise<Response> {
    const id = request.headers.get(SESSION_HEADER);
    // With the token in the key, a guessed id reaches nobody else's session.
    const key = JSON.stringify([id, visitor.token]);
    const known = this.sessions.get(key);
    if (known?.deleted) return new Response(null, { status: 404 });
    known?.idleTimer.refresh();
    const kept = () => this.sessions.get(key) ?? this.keep(key, visitor);

    if (request.method === 'POST') {
      const server = createServer(visitor, this.instructions, id ? () => kept().subscriptions : undefined);
      const transport = new Transport({ enableJsonResponse: true });
      await server.connect(transport);
      const response = await transport
        .handleRequest(request, { parsedBody: body })
        .finally(() => server.close());
      if (isInitializeRequest(body)) response.headers.set(SESSION_HEADER, randomUUID());
      return response;
    }
    if (id && request.method === 'GET') {
      const session = kept();
      await session.stream?.close();
      const stream = (session.stream = new Transport());
      request.signal.addEventListener('abort', () => void stream.close());
      return begunAtOnce(await stream.handleRequest(request));
    }
    if (id && request.method === 'DELETE') {
      this.end(key);
      kept().deleted = true;
      return new Response(null, { status: 204 });
    }
    return new Response(null, { status: 405, headers: { Allow: 'POST' } });
  }

  close(): void {
    for (const key of this.sessions.keys()) this.end(key);
  }

  private keep(key: string, { engine }: Visitor): KeptSession {
    if (this.sessions.size >= MOST_SESSIONS) this.end(this.sessions.keys().next().value!);
    const session: KeptSession = {
      idleTimer: setTimeout(() => this.end(key), IDLE_MS).unref(),
      subscriptions: new Subscriptions(engine, {
        onChange(uri) {
          const message = { method: 'notifications/resources/updated', params: { uri } };
          void session.stream?.send({ jsonrpc: '2.0', ...message }).catch(() => {});
        },
        onRefused: () => this.end(key),
      }),
    };
    this.sessions.set(key, session);
    return session;
  }

  private end(key: string): void {
    const session = this.sessions.get(key);
    this.sessions.delete(key);
    clearTimeout(session?.idleTimer);
    session?.subscriptions.close();
    void session?.stream?.close();
  }
}

/** Node holds a response's headers back until the first byte of its body. */
function begunAtOnce(stream: Response): Response {
  if (!stream.ok) return stream;
  const opener = new TransformStream({ start: (body) => body.enqueue(Buffer.from(': open\n\n')) });
  return new Response(stream.body!.pipeThrough(opener), stream);
}
