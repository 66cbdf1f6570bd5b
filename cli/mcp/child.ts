import { createInterface } from 'node:readline';
import type { Log } from '../../api/monitor/log.ts';
import type { McpSettings } from '../../engine/settings/schema.ts';
import { startChild } from '../../workers/shared/launch.ts';
import type { Run } from './supervisor.ts';
import { lowerPriority, NICENESS } from '../../workers/shared/priority.ts';
import { endingWithEngine } from '../../workers/shared/reaper.ts';

/** Long enough for it to answer the call that changed its settings. */
const STOP_PATIENCE_MS = 3000;

export interface ChildSetup extends McpSettings {
  engineUrl: string;
  dataFolder: string;
}

/** Starts the engine's own MCP server. */
export function launchChild(setup: ChildSetup, log: Pick<Log, 'add'>): Run {
  const child = endingWithEngine(() =>
    startChild('dist/cli/mcp/child-main.js', [JSON.stringify(setup)], {
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    }),
  );
  let reason: string | undefined;
  child.on('error', (error) => (reason ??= error.message));
  child.once('spawn', () => lowerPriority(NICENESS.mcp, child.pid));
  createInterface({ input: child.stderr! }).on('line', (line) =>
    log.add(line.startsWith('mcp info:') ? 'info' : 'warning', 'mcp_message', line),
  );
  return {
    pid: child.pid,
    ready: new Promise((resolve) =>
      child.on('message', (message: { url?: string; fault?: string }) => {
        if (message.url) resolve(message.url);
        reason = message.fault;
      }),
    ),
    ended: new Promise((resolve) =>
      child.on('close', (code, signal) =>
        resolve(reason ?? `It ended with ${signal ?? `exit code ${code}`}.`),
      ),
    ),
    stop() {
      if (child.connected) child.send('stop', () => {});
      setTimeout(() => child.kill('SIGKILL'), STOP_PATIENCE_MS).unref();
    },
  };
}
