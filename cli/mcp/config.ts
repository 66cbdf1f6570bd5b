import { isIPv6 } from 'node:net';
import { networkInterfaces } from 'node:os';
import { ApiError, createClient, type Client } from '../../api/client/client.ts';
import { MCP_SETUPS, tokenFor, wayToMcp, type McpConnection } from '../../api/client/mcp-setups.ts';
import { THIS_LEDLOOM } from '../../engine/package.ts';
import { Refusal } from '../../engine/refusal.ts';
import { Failure } from '../arguments.ts';
import { openTokens } from '../token/run.ts';
import { readMcpOptions, type McpFlags } from './options.ts';

export interface ConfigFlags extends McpFlags {
  remote?: string | true;
  data?: string;
}

/** Standard output gets the set-up alone, so that it can go straight into a file. */
export async function printConfig(client: string, flags: ConfigFlags): Promise<void> {
  if (!Object.hasOwn(MCP_SETUPS, client)) {
    throw new Failure(`The client must be one of ${Object.keys(MCP_SETUPS).join(', ')}.`);
  }
  const { url, apiKey, timeoutMs } = readMcpOptions(flags, process.env);
  const engineWith = (token?: string) => createClient({ url, token, timeoutMs, surface: 'cli' });
  const wanted = tokenFor(client);

  async function connect(): Promise<McpConnection> {
    const engine = engineWith(apiKey);
    try {
      const { needsToken, ...connection } = await wayTo(engine, client, flags.remote);
      return {
        ...connection,
        token: needsToken ? (await engine.call('create_token', wanted)).data.secret : undefined,
      };
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      if (error.code === 'UNAUTHORIZED' && !apiKey) return connectThroughFolder();
      if (error.code !== 'ENGINE_UNREACHABLE' || flags.remote)
        throw new Failure(`${error.message} ${error.hint}`, 1);
      console.error(`${error.message} This set-up uses stdio, and works once the engine runs.`);
      return { engineUrl: url, ledloom: THIS_LEDLOOM };
    }
  }

  /** Whoever may write to the data folder needs no key to make one. */
  async function connectThroughFolder(): Promise<McpConnection> {
    const { folder, tokens, audit } = openTokens(flags);
    const token = tokens.create(wanted).secret;
    const connection = await wayTo(engineWith(token), client, flags.remote).catch((error: unknown) => {
      tokens.revoke(wanted.name);
      if (!(error instanceof ApiError)) throw error;
      const hint = 'Give its data folder with --data, or set LEDLOOM_API_KEY.';
      throw new Failure(`The engine requires a token, and does not take those of ${folder}. ${hint}`, 1);
    });
    await audit('create_token', wanted);
    return { ...connection, token };
  }

  const connection = await connect();
  const setup = MCP_SETUPS[client]!;
  if (connection.token)
    console.error(`It holds the new token "${wanted.name}" (${wanted.scopes.join(', ')}).`);
  console.error(`${setup.where}:\n`);
  console.log(setup.text(connection));
}

async function wayTo(
  engine: Client,
  client: string,
  remote: ConfigFlags['remote'],
): Promise<McpConnection & { needsToken: boolean }> {
  const { mcp } = (await engine.call('get_status')).data;
  const { data: settings } = await engine.call('get_settings');
  const address = remote === true ? ownAddress() : (remote ?? new URL(engine.origin).hostname);
  const engineUrl = withHost(engine.origin, address);
  const { mcpUrl, needsToken } = wayToMcp(engineUrl, mcp, settings);
  if (remote && client === 'claude-desktop') {
    console.error(
      `That machine needs Ledloom installed, and the engine must listen at ${engineUrl} (--host).`,
    );
  } else if (remote && !mcpUrl) {
    const hint = mcp.reason ?? `Run: ledloom call update_settings '{"mcp": {"remote": true}}'`;
    throw new Refusal('CONFLICT', 'The MCP server is not open to other machines.', hint);
  }
  return {
    engineUrl,
    mcpUrl,
    ledloom: remote ? ['ledloom'] : THIS_LEDLOOM,
    needsToken,
  };
}

function withHost(url: string, address: string): string {
  const { protocol, port } = new URL(url);
  const moved = `${protocol}//${isIPv6(address) ? `[${address}]` : address}${port && `:${port}`}`;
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
