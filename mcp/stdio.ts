import type { Server } from '@modelcontextprotocol/server';
import { serveStdio, StdioServerTransport } from '@modelcontextprotocol/server/stdio';
import { MAX_UPLOAD_BYTES } from '../api/contract/limits.ts';
import { log, type McpOptions } from './options.ts';
import { createServer } from './server.ts';
import { openSession } from './open-session.ts';
import { isListen, Subscriptions } from './subscriptions.ts';

export async function serveOnStdio(options: McpOptions): Promise<void> {
  const session = openSession(options, options.apiKey);
  const instructions = await options.readGuide('briefing');
  const onerror = (error: Error) => log(options, 'warn', error.message);
  let server: Server | undefined;
  const subscriptions = new Subscriptions(session.engine, {
    onChange: (uri) => void server?.sendResourceUpdated({ uri }).catch(onerror),
  });

  const transport = new StdioServerTransport(undefined, undefined, { maxBufferSize: MAX_UPLOAD_BYTES });
  serveStdio(() => (server = createServer(session, instructions, () => subscriptions)), {
    transport,
    onerror,
  });
  // The SDK answers a request to listen by itself, and tells no handler of it.
  const deliver = transport.onmessage!;
  transport.onmessage = (message) =>
    isListen(message)
      ? void subscriptions.addFromListen(message).then(() => deliver(message))
      : deliver(message);
  log(options, 'info', `Serving stdio for the engine at ${options.url}`);
}
