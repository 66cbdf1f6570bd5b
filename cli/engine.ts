import { mkdirSync } from 'node:fs';
import type { Log } from '../api/monitor/log.ts';
import { Warnings } from '../api/warnings.ts';
import { now } from '../workers/shared/clock.ts';
import { startRuntime } from '../workers/runtime.ts';
import { engineUrl } from './engine-url.ts';
import { lockFolder } from './folder-lock.ts';
import { launchChild } from './mcp/child.ts';
import { McpSupervisor } from './mcp/supervisor.ts';

export interface EngineOptions {
  data: string;
  host: string;
  /** Without one, nothing is served. */
  port?: number;
  demo: boolean;
  software: boolean;
  mcp: boolean;
  mcpPort?: number;
  log: Log;
}

/**
 * Starts everything, in the order that gets the first packet out soonest: the workers begin before the schemas
 * and handlers are loaded, and fastify comes last. If a part fails, those before it are stopped.
 */
export async function startEngine(options: EngineOptions) {
  const closers: (() => unknown)[] = [];
  const close = async () => {
    for (const closer of closers.splice(0).reverse()) await closer();
  };
  try {
    return { ...(await startParts(options, (closer) => closers.push(closer))), close };
  } catch (error) {
    await close();
    throw error;
  }
}

async function startParts(options: EngineOptions, onClose: (closer: () => unknown) => void) {
  const { data, host, port, software, log } = options;
  const warnings = new Warnings(log);
  mkdirSync(data, { recursive: true });
  onClose(lockFolder(data));

  let followPlayback: ((id: number, time: number) => void) | undefined;
  const opening = import('../engine/storage/storage.ts').then(({ Storage }) =>
    Storage.open(data, now(), warnings.as('storage_warning')),
  );
  const starting = startRuntime({
    software,
    onWarning: warnings.as('worker_warning'),
    cid: opening.then(({ cid }) => cid),
    onTakeStarted: (id, time) => followPlayback?.(id, time),
  });
  const [runtime, { createApi }] = await Promise.all([starting, import('../api/api.ts')]);
  const { storage, state, empty } = await opening;
  const mcp = new McpSupervisor({
    allowed: options.mcp,
    port: options.mcpPort,
    log,
    onWarning: warnings.as('mcp_failed', 'error'),
  });
  onClose(() => mcp.stop());
  const api = createApi(state, storage, runtime, warnings, () => mcp.status);
  const { store, call, onTakeStarted } = api;
  followPlayback = onTakeStarted;
  onClose(async () => {
    followPlayback = undefined;
    api.library.close();
    api.frameHistory.close();
    api.timekeeper.stop();
    api.schedule.stop();
    // The lights go dark without waiting for the disk.
    await Promise.all([runtime.output.close(), store.close(), api.jobs.close(), api.video.close()]);
    await Promise.all([runtime.close(), storage.close(), api.audit.flush()]);
  });

  api.timekeeper.start();
  // Before the first packet, so that a wall which should be dark by now does not flash.
  await api.schedule.start();
  const demo = options.demo && empty;
  // The demo is one write, so a start that is cut short leaves the folder empty and never half filled.
  if (demo) await (await import('./demo.ts')).buildDemo(call);
  else await store.start();
  api.video.follow(store.state.rig);

  let url: string | undefined;
  if (port !== undefined) {
    const { startRest } = await import('../api/rest/server.ts');
    const rest = await startRest(api, { host, port, onWarning: warnings.as('request_failed', 'error') });
    onClose(() => rest.close());
    url = engineUrl(host, rest.port);
  }
  api.library.start();
  api.audio.start();
  onClose(() => api.controllers.close());
  await api.controllers.update();

  if (url)
    mcp.supervise(store, (settings) => launchChild({ ...settings, engineUrl: url, dataFolder: data }, log));
  // It is told first and waited for last, so that the lights go dark no later.
  onClose(() => void mcp.stop());
  return { url, api, warnings, demo };
}
