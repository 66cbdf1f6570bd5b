import { once } from 'node:events';
import { BadOption, readMcpOptions, type McpFlags } from './options.ts';

/** The options, or the end of the process with one line. */
export function optionsOrExit(flags: McpFlags) {
  try {
    return readMcpOptions(flags, process.env);
  } catch (error) {
    if (!(error instanceof BadOption)) throw error;
    console.error(`ledloom: ${error.message}`);
    process.exit(2);
  }
}

/** `ledloom mcp`. On stdio it ends when its input does. */
export async function runMcp(flags: McpFlags): Promise<void> {
  const options = optionsOrExit(flags);
  if (!options.http) return (await import('../../mcp/stdio.ts')).serveOnStdio(options);

  const server = await (await import('../../mcp/http/serve.ts')).serveHttp(options);
  console.error(`The MCP server is running at ${server.url}`);
  const parentGone = flags.exitWithParent ? [once(process.stdin.resume(), 'end')] : [];
  await Promise.race([once(process, 'SIGINT'), once(process, 'SIGTERM'), ...parentGone]);
  await server.close();
  process.exit();
}
