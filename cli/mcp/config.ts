import { randomBytes } from 'node:crypto';
import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { ApiError, createClient, type Client } from '../../api/client/client.ts';
import { MCP_SETUPS, type McpConnection } from '../../api/client/mcp-setups.ts';
import { isLoopback } from '../../api/contract/loopback.ts';
import { packagePath } from '../../engine/package.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { McpFlags } from './options.ts';
import { optionsOrExit } from './run.ts';

export interface ConfigFlags extends McpFlags {
  remote?: string | true;
}

/** Standard output gets the set-up alone, so that it can go straight into a file. */
export async function printConfig(client: string, flags: ConfigFlags): Promise<void> {
  if (!Object.hasOwn(MCP_SETUPS, client)) {
    console.error(`ledloom: The client must be one of ${Object.keys(MCP_SETUPS).join(', ')}.`);
    process.exit(2);
  }
  const setup = MCP_SETUPS[client]!;
  const { url, apiKey, timeoutMs } = optionsOrExit(flags);
  const engine = createClient({ url, token: apiKey, timeoutMs, surface: 'cli' });
  const local: McpConnection = {
    engineUrl: url,
    ledloom: [process.execPath, packagePath('dist/cli/main.js')],
  };
  const connection = await connectionTo(engine, local, client, flags.remote).catch((error: unknown) => {
    if (!(error instanceof ApiError)) throw error;
    if (error.code !== 'ENGINE_UNREACHABLE' || flags.remote) {
      const hint =
        error.code === 'UNAUTHORIZED'
          ? 'Set LEDLOOM_API_KEY to one from `ledloom token create`.'
          : error.hint;
      throw new Refusal('CONFLICT', error.message, hint);
    }
    console.error(`${error.message} This set-up uses stdio, and works once the engine runs.`);
    return local;
  });
  console.error(`${setup.where}:\n`);
  console.log(setup.text(connection));
}

async function connectionTo(
  engine: Client,
  local: McpConnection,
  client: string,
  remote: ConfigFlags['remote'],
): Promise<McpConnection> {
  const { mcp } = (await engine.call('get_status')).data;
  const { data: settings } = await engine.call('get_settings');
  const address = remote === true ? ownAddress() : (remote ?? new URL(engine.origin).hostname);
  const elsewhere = !isLoopback(address);
  const mcpUrl = mcp.url && (!elsewhere || settings.mcp.remote) ? withHost(mcp.url, address) : undefined;
  const engineUrl = withHost(engine.origin, address);
  if (remote && client === 'claude-desktop') {
    console.error(
      `That machine needs Ledloom installed, and the engine must listen at ${engineUrl} (--host).`,
    );
  } else if (remote && !mcpUrl) {
    const hint = mcp.reason ?? `Run: ledloom call update_settings '{"mcp": {"remote": true}}'`;
    throw new Refusal('CONFLICT', 'The MCP server is not open to other machines.', hint);
  }
  const token = elsewhere || settings.requireKey ? await newToken(engine, client) : undefined;
  return { engineUrl, mcpUrl, token, ledloom: remote ? ['ledloom'] : local.ledloom };
}

/** Its own, so that the audit log names the client and the caller's key is never printed. */
async function newToken(engine: Client, client: string): Promise<string> {
  const held = (await engine.call('get_access')).data.scopes;
  const wanted = {
    name: `${client}-${randomBytes(2).toString('hex')}`,
    scopes: held.filter((scope) => scope !== 'live'),
  };
  const { name, scopes, secret } = (await engine.call('create_token', wanted)).data;
  console.error(`Made the token "${name}" (${scopes.join(', ')}). It is shown only this once.`);
  return secret!;
}

function withHost(url: string, address: string): string {
  const { protocol, port, pathname } = new URL(url);
  const moved = `${protocol}//${isIPv6(address) ? `[${address}]` : address}${port && `:${port}`}${pathname.replace(/\/$/, '')}`;
  if (URL.parse(moved)?.port === port && !/[/@?#]/.test(address)) return moved;
  throw new Refusal('VALIDATION_FAILED', '--remote is not an address.', 'Give it with no scheme or port.');
}

function ownAddress(): string {
  const all = Object.values(networkInterfaces()).flatMap((addresses) => addresses ?? []);
  const [first, ...others] = all
    .filter(({ internal, family }) => !internal && family === 'IPv4')
    .map(({ address }) => address);
  if (first && others.length === 0) return first;
  const detail = first
    ? `This machine has the addresses ${[first, ...others].join(', ')}.`
    : 'This machine is on no network.';
  throw new Refusal('VALIDATION_FAILED', detail, 'Give the one that the client reaches: --remote ADDRESS.');
}
