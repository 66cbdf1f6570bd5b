import { THIS_LEDLOOM } from '../../engine/package.ts';
import { Refusal } from '../../engine/refusal.ts';
import type { mcpOperations } from '../contract/mcp.ts';
import { readGuide } from '../guides.ts';
import { withPrepare, type Handlers } from './handler.ts';

export const mcpHandlers: Handlers<typeof mcpOperations> = {
  get_guide: async (_state, { name }) => ({ markdown: await readGuide(name) }),

  get_mcp_command: () => ({ command: THIS_LEDLOOM[0], args: THIS_LEDLOOM.slice(1) }),

  restart_mcp_server: withPrepare(
    (_state, _input, services) => Promise.resolve(services.mcpStatus()),
    (state, _input, _context, status) => {
      if (status.state === 'off') {
        throw new Refusal(
          'CONFLICT',
          'The MCP server is off, so there is nothing to restart.',
          status.reason!,
        );
      }
      return { state: { ...state, mcpServer: { restarts: state.mcpServer.restarts + 1 } }, result: {} };
    },
  ),
};
