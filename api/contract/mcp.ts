import { z } from 'zod';
import { defineOperation } from './operation.ts';

export const mcpStatusSchema = z.object({
  state: z.enum(['off', 'starting', 'running', 'restarting', 'failed']),
  url: z.string().optional().describe('Where clients on this machine reach it, while it runs'),
  reason: z.string().optional().describe('Why it is not running'),
  pid: z.int().optional(),
});
export type McpStatus = z.infer<typeof mcpStatusSchema>;

/** Each is a file in guides/. */
export const GUIDES = {
  'safe-edit-workflow': 'Change a show without losing work or disturbing the wall',
  'setup-show-from-scratch': 'From an empty engine to a rig, a palette and cues that run',
  'convert-setup-from-other-software': 'Bring a patch and looks over from another program',
  'build-color-palette': 'Choose colours that work on LEDs',
  'patch-pixel-fixtures': 'Layouts, wiring, universes and addresses',
  'operate-show-live': 'Run cues, tempo and masters in front of an audience',
  'write-a-shader': 'Write an ISF source or effect, and check it before it goes live',
};
export type GuideName = keyof typeof GUIDES;

export const mcpOperations = [
  defineOperation({
    name: 'get_guide',
    toolset: ['setup', 'palettes', 'live'],
    description:
      'Reads a short guide to one job, with the calls in order and examples. Read it before the job.',
    method: 'GET',
    route: '/guides/:name',
    scope: 'read',
    input: z.strictObject({ name: z.enum(Object.keys(GUIDES) as GuideName[]) }),
    output: z.object({ markdown: z.string() }),
  }),
  defineOperation({
    name: 'get_mcp_command',
    description:
      "Gives the command that runs `ledloom` on the engine's machine, for a client's stdio set-up.",
    method: 'GET',
    route: '/mcp-server/command',
    scope: 'read',
    input: z.strictObject({}),
    output: z.object({ command: z.string(), args: z.array(z.string()) }),
  }),
  defineOperation({
    name: 'restart_mcp_server',
    description:
      "Starts the engine's own MCP server afresh, also after it has been given up on. get_status shows its " +
      'state under mcp, and update_settings turns it on and off.',
    method: 'POST',
    route: '/mcp-server/restart',
    scope: 'configure',
    input: z.strictObject({}),
    output: z.object({}),
    destructive: false,
    idempotent: false,
  }),
];
