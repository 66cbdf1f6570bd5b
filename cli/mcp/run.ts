import { once } from 'node:events';
import { readMcpOptions, type McpFlags } from './options.ts';

/** `ledloom mcp`. On stdio it ends when its input does. */
export async function runMcp(flags: McpFlags): Promise<void> {
  const options = readMcpOptions(flags, process.env);
  if (!options.http) return (await import('../../mcp/stdio.ts')).serveOnStdio(options);

  const server = await (await import('../../mcp/http/serve.ts')).serveHttp(options);
  console.error(`The MCP server is running at ${server.url}`);
  const parentGone = flags.exitWithParent ? [once(process.stdin.resume(), 'end')] : [];
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM'), ...parentGone]);
  await server.close();
  process.exit();
}
