import type { Command } from 'commander';
import { notEmpty } from '../arguments.ts';
import type { ConfigFlags } from './config.ts';
import type { McpFlags } from './options.ts';

export function addMcpCommands(program: Command): void {
  const mcp = program
    .command('mcp')
    .description('run the MCP server on its own, against a running engine')
    .option('--url <address>', 'the engine (LEDLOOM_API_URL; default: http://127.0.0.1:8080)')
    .option('--timeout-ms <number>', 'for each request to it (LEDLOOM_REQUEST_TIMEOUT_MS; default: 15000)')
    .option('--read-only [true|false]', 'offer only what changes nothing (LEDLOOM_MCP_READ_ONLY)')
    .option('--toolsets <list>', 'of setup, palettes, live, generic (LEDLOOM_MCP_TOOLSETS; default: all)')
    .option('--http', 'serve HTTP and not stdio (LEDLOOM_MCP_TRANSPORT=http)')
    .option('--host <address>', 'to listen on (LEDLOOM_MCP_HTTP_HOST; default: 127.0.0.1)')
    .option('--port <number>', 'to listen on (LEDLOOM_MCP_HTTP_PORT; default: 8790)')
    .option('--exit-with-parent', 'stop when standard input closes')
    .option('--log-level <level>', 'error, warn, info or debug (LEDLOOM_MCP_LOG; default: warn)')
    .addHelpText(
      'after',
      "\nLEDLOOM_API_KEY is the engine's token, and LEDLOOM_MCP_HTTP_TOKEN the one that HTTP clients must show.",
    )
    .showSuggestionAfterError(false)
    // A guessed flag such as --api-key=… must not put its value in a client's log.
    .configureOutput({ outputError: (text, write) => write(text.replace(/=.*'/s, "'")) })
    .action(async (flags: McpFlags) => (await import('./run.ts')).runMcp(flags));

  mcp
    .command('config')
    .description("print a client's set-up for the engine at --url")
    .argument('<client>', 'claude-code, claude-desktop, codex, cursor, vscode, json or prompt')
    .option('--remote [address]', 'the client is on another machine, and reaches this one at that address')
    .option(
      '--data <folder>',
      'as given to serve, to make a token there if the engine requires one',
      notEmpty,
    )
    .action(async (client: string, _flags: unknown, command: Command) =>
      (await import('./config.ts')).printConfig(client, command.optsWithGlobals<ConfigFlags>()),
    );
}
