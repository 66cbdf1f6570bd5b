import type { Settings } from '../../engine/settings/schema.ts';
import type { NewToken } from '../contract/access.ts';
import { isLoopback } from '../contract/loopback.ts';
import type { McpStatus } from '../contract/mcp.ts';

/** How a client reaches the MCP server. */
export interface McpConnection {
  /** The engine's origin, as the client's machine sees it. */
  engineUrl: string;
  /** Missing if the engine's own server is not running. */
  mcpUrl?: string;
  /** What runs `ledloom` on the client's machine. */
  ledloom: [command: string, ...args: string[]];
  token?: string;
}

/** For a client that knows the engine as `engineUrl`. */
export function wayToMcp(engineUrl: string, { url }: McpStatus, { mcp, requireKey }: Settings) {
  const { hostname } = new URL(engineUrl);
  const elsewhere = !isLoopback(hostname);
  const reachable = url && (!elsewhere || mcp.remote);
  return {
    mcpUrl: reachable ? Object.assign(new URL(url), { hostname }).href : undefined,
    needsToken: elsewhere || requireKey,
  };
}

/** Each client gets its own, so that the audit log names it and nobody hands on their key. */
export function tokenFor(client: string): NewToken {
  const tag = crypto.getRandomValues(new Uint16Array(1))[0]!.toString(16).padStart(4, '0');
  return { name: `${client}-${tag}`, scopes: ['read', 'control', 'configure'] };
}

interface Setup {
  label: string;
  /** What to do with the text. */
  where: string;
  text(connection: McpConnection): string;
}

function stdioServer({ ledloom: [command, ...args], engineUrl, token }: McpConnection) {
  return {
    command,
    args: [...args, 'mcp', '--url', engineUrl],
    env: token ? { LEDLOOM_API_KEY: token } : undefined,
  };
}

function server(connection: McpConnection) {
  const { mcpUrl: url, token } = connection;
  if (!url) return { type: 'stdio', ...stdioServer(connection) };
  return { type: 'http', url, headers: token ? { Authorization: `Bearer ${token}` } : undefined };
}

const jsonFile = (key: string, ledloom: object) => JSON.stringify({ [key]: { ledloom } }, null, 2);
const shellWord = (word: string) => (/^[\w./:=-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);

function claudeCodeCommand(connection: McpConnection): string {
  const { mcpUrl, token } = connection;
  const { command, args } = stdioServer(connection);
  const words = mcpUrl
    ? [
        '--transport',
        'http',
        'ledloom',
        mcpUrl,
        ...(token ? ['--header', `Authorization: Bearer ${token}`] : []),
      ]
    : ['ledloom', ...(token ? ['--env', `LEDLOOM_API_KEY=${token}`] : []), '--', command, ...args];
  return `claude mcp add ${words.map(shellWord).join(' ')}`;
}

/** JSON's strings and lists are TOML's too. */
function codexTable(connection: McpConnection): string {
  const { mcpUrl, token } = connection;
  const { command, args } = stdioServer(connection);
  const toml = JSON.stringify;
  const lines = mcpUrl
    ? [`url = ${toml(mcpUrl)}`, token && `http_headers = { Authorization = ${toml(`Bearer ${token}`)} }`]
    : [
        `command = ${toml(command)}`,
        `args = ${toml(args)}`,
        token && `env = { LEDLOOM_API_KEY = ${toml(token)} }`,
      ];
  return ['[mcp_servers.ledloom]', ...lines.filter(Boolean)].join('\n');
}

function prompt(connection: McpConnection): string {
  return (
    'Ledloom runs my LED wall. Add this MCP server to your own configuration under the name ledloom:\n\n' +
    `${JSON.stringify(server(connection), null, 2)}\n\n` +
    `Then call get_status. If you cannot use MCP, read ${connection.engineUrl}/agents.md and use the REST API.`
  );
}

const mcpServersFile = (connection: McpConnection) => jsonFile('mcpServers', server(connection));

export const MCP_SETUPS: Record<string, Setup> = {
  'claude-code': { label: 'Claude Code', where: 'Run this in a terminal', text: claudeCodeCommand },
  'claude-desktop': {
    label: 'Claude Desktop',
    where:
      'Merge this into claude_desktop_config.json (Settings, Developer, Edit Config), and restart the app',
    // That file takes only commands.
    text: (connection) => jsonFile('mcpServers', stdioServer(connection)),
  },
  codex: { label: 'Codex', where: 'Add this to ~/.codex/config.toml', text: codexTable },
  cursor: { label: 'Cursor', where: 'Merge this into ~/.cursor/mcp.json', text: mcpServersFile },
  vscode: {
    label: 'VS Code',
    where: 'Merge this into the file that the command "MCP: Open User Configuration" opens',
    text: (connection) => jsonFile('servers', server(connection)),
  },
  json: { label: 'Other', where: "Merge this into your client's MCP settings", text: mcpServersFile },
  prompt: { label: 'As a prompt', where: 'Paste this into any agent', text: prompt },
};
