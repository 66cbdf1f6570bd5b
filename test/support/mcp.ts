import { once } from 'node:events';
import { createServer } from 'node:net';
import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { Client as OlderClient } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport as OlderStdio } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport as OlderHttp } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { ResourceUpdatedNotificationSchema } from '@modelcontextprotocol/sdk/types.js';
import { expect, vi } from 'vitest';
import { packagePath } from '../../engine/package.ts';
import { decodePng, type Engine } from './engine.ts';

export const eventually = <Value>(check: () => Value | Promise<Value>) =>
  vi.waitFor(check, { timeout: 40_000, interval: 50 });

/** Holds a port of loopback until `close`. */
export async function takePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  return { port: (server.address() as { port: number }).port, close: () => once(server.close(), 'close') };
}

export async function freePort() {
  const { port, close } = await takePort();
  await close();
  return port;
}

/** The status of an engine's own MCP server, once it is in that state. */
export const mcpIn = (engine: Engine, state = 'running') =>
  eventually(async () => {
    const { mcp } = await engine.call('get_status');
    expect(mcp.state).toBe(state);
    return mcp;
  });

export type Agent = Awaited<ReturnType<typeof connectAgent>>;

/** With `url` over HTTP, and otherwise on the stdio of `ledloom mcp`. Version 2 is held to the 2026 revision. */
export async function connectAgent({
  version = 2,
  url = '',
  token = '',
  args = [] as string[],
  env = {},
  script = [packagePath('dist/cli/main.js'), 'mcp'],
}) {
  const info = { name: 'test', version: '1' };
  const requestInit = { headers: token ? { Authorization: `Bearer ${token}` } : undefined };
  const command = {
    command: process.execPath,
    args: [...script, ...args],
    env: { ...env, LEDLOOM_API_KEY: token },
  };
  const updated: string[] = [];
  const onUpdate = ({ params }) => void updated.push(params.uri);
  let client;
  if (version === 1) {
    client = new OlderClient(info);
    client.setNotificationHandler(ResourceUpdatedNotificationSchema, onUpdate);
    await client.connect(url ? new OlderHttp(new URL(url), { requestInit }) : new OlderStdio(command));
  } else {
    client = new Client(info, { versionNegotiation: { mode: { pin: '2026-07-28' } } });
    client.setNotificationHandler('notifications/resources/updated', onUpdate);
    await client.connect(
      url
        ? new StreamableHTTPClientTransport(new URL(url), { requestInit })
        : new StdioClientTransport(command),
    );
  }

  async function send(name: string, input: object, isError: boolean) {
    const result = await client.callTool({ name, arguments: input });
    expect(Boolean(result.isError), JSON.stringify(result).slice(0, 1000)).toBe(isError);
    return result;
  }
  async function body(name: string, input: object, isError: boolean) {
    const { content, structuredContent } = await send(name, input, isError);
    expect(JSON.parse(content[0].text)).toEqual(structuredContent);
    expect(Buffer.byteLength(content[0].text)).toBeLessThanOrEqual(25_000);
    return structuredContent;
  }

  return {
    client,
    /** The resources that it has been told have changed. */
    updated,
    subscribe: (uri: string) =>
      version === 1 ? client.subscribeResource({ uri }) : client.listen({ resourceSubscriptions: [uri] }),
    toolNames: async () => (await client.listTools()).tools.map(({ name }) => name),
    promptNames: async () => (await client.listPrompts()).prompts.map(({ name }) => name),
    reply: (name: string, input = {}) => body(name, input, false),
    call: async (name: string, input = {}) => (await body(name, input, false)).data,
    refusal: (name: string, input = {}) => body(name, input, true),
    async picture(input = {}, name = 'get_preview_image') {
      const { content, structuredContent } = await send(name, input, false);
      expect(structuredContent).toBeUndefined();
      return { ...decodePng(Buffer.from(content[0].data, 'base64')), text: content[1].text };
    },
    close: () => client.close(),
    [Symbol.asyncDispose]: () => client.close(),
  };
}
