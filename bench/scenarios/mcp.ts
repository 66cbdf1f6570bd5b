import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { setTimeout as delay } from 'node:timers/promises';
import type { McpStatus } from '../../api/contract/mcp.ts';
import { packagePath } from '../../engine/package.ts';
import type { Engine } from '../ledloom/engine.ts';
import { withLedloom } from '../ledloom/start.ts';
import type { Row, Scenario } from '../scenario.ts';
import { percentile } from '../statistics.ts';
import { scatteredOverFullHd, universeCount } from '../workload.ts';

const REVISIONS = { '2025': 'legacy', '2026': { pin: '2026-07-28' } } as const;
type Revision = keyof typeof REVISIONS;

export const mcp: Scenario = (session) =>
  withLedloom(
    session,
    scatteredOverFullHd(100_000),
    async ({ player: engine, receiver, workload }) => {
      const [calls, starts] = session.quick ? [100, 3] : [1000, 15];
      const args = [packagePath('dist/cli/main.js'), 'mcp', '--url', await engine.address()];
      const url = await mcpUrl(engine);
      const transports = {
        stdio: () => new StdioClientTransport({ command: process.execPath, args }),
        HTTP: () => new StreamableHTTPClientTransport(url),
      };
      await engine.play();
      await receiver.call('begin', { universes: universeCount(workload) });

      const details: Record<string, object> = {};
      const rows: Omit<Row, 'unit' | 'lost'>[] = [];
      for (const [name, transport] of Object.entries(transports)) {
        for (const revision of Object.keys(REVISIONS) as Revision[]) {
          const times = await timeCalls(await connect(revision, transport()), engine, calls);
          const work = `What an MCP call adds to REST (${name}, ${revision} revision): median of ${calls}`;
          details[`${name} ${revision}`] = times;
          rows.push({ work, ledloom: times.toolMs - times.restMs, target: { under: 5 } });
        }
      }
      const startMs: number[] = [];
      while (startMs.length < starts) startMs.push(await timeStart(transports.stdio()));
      const work = `MCP on stdio, from its start to the tool list: median of ${starts}`;
      rows.push({ work, ledloom: percentile(startMs, 0.5), target: { under: 500 } });

      const lost = { ledloom: (await receiver.read()).lost };
      return { rows: rows.map((row) => ({ ...row, unit: 'ms', lost })), details: { ...details, startMs } };
    },
    [],
    ['--mcp-port', '0'],
  );

async function mcpUrl(engine: Engine): Promise<URL> {
  for (;;) {
    const { state, url, reason } = (await engine.call<{ mcp: McpStatus }>('GET', '/status')).mcp;
    if (url) return new URL(url);
    if (state !== 'starting') throw new Error(`The MCP server did not start. ${reason}`);
    await delay(50);
  }
}

async function connect(revision: Revision, transport: Parameters<Client['connect']>[0]): Promise<Client> {
  const client = new Client(
    { name: 'bench', version: '1' },
    { versionNegotiation: { mode: REVISIONS[revision] } },
  );
  await client.connect(transport);
  return client;
}

async function time(work: () => Promise<unknown>): Promise<number> {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** The same read by both ways in turn, so that both meet the same load. The client's own work is included. */
async function timeCalls(client: Client, engine: Engine, calls: number) {
  const [rest, tool]: [number[], number[]] = [[], []];
  const callTool = async () => {
    const { isError, content } = await client.callTool({ name: 'get_live_state', arguments: {} });
    if (isError) throw new Error(`The tool call failed: ${JSON.stringify(content)}`);
  };
  while (tool.length < calls) {
    rest.push(await time(() => engine.call('GET', '/live')));
    tool.push(await time(callTool));
  }
  await client.close();
  const [restMs, toolMs] = [percentile(rest, 0.5), percentile(tool, 0.5)];
  return { restMs, toolMs, restP99Ms: percentile(rest, 0.99), toolP99Ms: percentile(tool, 0.99) };
}

async function timeStart(transport: StdioClientTransport): Promise<number> {
  const ms = await time(async () => (await connect('2025', transport)).listTools());
  await transport.close();
  return ms;
}
