import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { createClient } from '../../../api/client/client.ts';
import type { InputOf, OperationName, OutputOf } from '../../../api/client/types.ts';
import { SCOPES } from '../../../api/contract/operation.ts';
import { operationNamed } from '../../../api/contract/operations.ts';
import { packagePath } from '../../../engine/package.ts';
import type { TimedEngine } from './stopwatch.ts';

const MAIN = packagePath('dist/cli/main.js');
const PATIENCE_MS = 120_000;

export type Call = <Name extends OperationName>(name: Name, input?: InputOf<Name>) => Promise<OutputOf<Name>>;
type Send = (name: string, input: object) => Promise<{ data: unknown }>;

/** Gives what it prints. */
export async function runCli(...args: string[]): Promise<string> {
  return (await promisify(execFile)(process.execPath, [MAIN, ...args], { maxBuffer: Infinity })).stdout;
}

const SURFACES = {
  async REST(engine: TimedEngine): Promise<Send> {
    const client = createClient({ url: await engine.address(), timeoutMs: PATIENCE_MS });
    return (name, input) => client.call(name, input);
  },

  async WebSocket(engine: TimedEngine): Promise<Send> {
    const socket = await engine.connect({ timeoutMs: PATIENCE_MS });
    return (name, input) => socket.call(name, input);
  },

  /** On stdio, with a token that holds every scope. */
  async MCP(engine: TimedEngine): Promise<Send> {
    const { secret } = await engine.call<{ secret: string }>('POST', '/tokens', {
      name: `Agent ${engine.pid}`,
      scopes: SCOPES,
    });
    const client = new Client({ name: 'bench', version: '1' });
    const args = [MAIN, 'mcp', '--url', await engine.address()];
    const env = { LEDLOOM_API_KEY: secret, LEDLOOM_REQUEST_TIMEOUT_MS: String(PATIENCE_MS) };
    await client.connect(new StdioClientTransport({ command: process.execPath, args, env }));
    engine.process.once('exit', () => void client.close());
    return async (operation, input) => {
      const { isError, content, structuredContent } = await client.callTool({
        name: 'call_api_operation',
        arguments: { operation, input, confirm: true },
      });
      if (isError) throw new Error(JSON.stringify(content));
      return (structuredContent ?? { data: content }) as { data: unknown };
    };
  },

  async CLI(engine: TimedEngine): Promise<Send> {
    const url = await engine.address();
    return async (name, input) => {
      const out = operationNamed(name)!.picture ? ['--out', join(engine.folder, 'picture.png')] : [];
      const printed = await runCli('call', name, JSON.stringify(input), '--url', url, ...out);
      return JSON.parse(printed) as { data: unknown };
    };
  },
};

export type Surface = keyof typeof SURFACES;

/** Each call is timed, and noted under `heading`. */
export async function callsThrough(engine: TimedEngine, surface: Surface, heading: string = surface) {
  const send = await SURFACES[surface](engine);
  const call = async (name: string, input = {}) =>
    (await engine.time(heading, name, () => send(name, input))).data;
  return call as Call;
}
