import { flushCompileCache } from 'node:module';
import { stallOf } from '../api/monitor/health.ts';
import { Log } from '../api/monitor/log.ts';
import { VERSION } from '../engine/package.ts';
import { Refusal } from '../engine/refusal.ts';
import { dataFolder } from './data-folder.ts';
import { startEngine } from './engine.ts';
import { watchHealth } from './health-watch.ts';
import { createLogOutput, type LogFormat } from './log-output.ts';
import { withHint } from './print.ts';

export interface ServeFlags {
  data?: string;
  host: string;
  port: number;
  demo?: true;
  software?: true;
  mcp: boolean;
  mcpPort?: number;
  logFormat: LogFormat;
}

/** Runs the engine until a signal comes. Gives the exit code. */
export async function serve(flags: ServeFlags): Promise<number> {
  const output = createLogOutput(flags.logFormat);
  const log = new Log(output.write);
  try {
    await run(flags, log);
    return 0;
  } catch (error) {
    const explained = explainListenError(error, flags);
    if (flags.logFormat === 'text') throw explained;
    log.add('error', 'engine_failed', withHint(explained));
    return 1;
  } finally {
    await output.flush();
  }
}

async function run(flags: ServeFlags, log: Log): Promise<void> {
  const data = dataFolder(flags.data);
  // The handlers stay, as npm passes on the Ctrl+C that the terminal has already sent.
  const stopped = new Promise<string>((stop) =>
    ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((signal) => process.on(signal, stop)),
  );

  const { url, api, warnings, demo, close } = await startEngine({
    ...flags,
    data,
    demo: flags.demo ?? false,
    software: flags.software ?? false,
    log,
  });
  const stall = () => stallOf(api.frameHistory, api.store.state.rig.canvas.fps)?.message;
  const stopWatching = watchHealth(stall, log, warnings.as('systemd_warning'));
  const renderer = api.renderer.name;
  const message = `Ledloom is running. Its console is at ${url}\nRenderer: ${renderer}\nData: ${data}`;
  log.add('info', 'engine_started', message, {
    url: url!,
    renderer,
    data,
    version: VERSION,
    pid: process.pid,
  });
  if (demo) log.add('info', 'demo_built', 'Demo show: a 64 × 32 wall, sending Art-Net to 127.0.0.1');
  // Node would wait for a clean exit, which a machine that is switched off at the wall never has.
  flushCompileCache();

  const signal = await stopped;
  stopWatching();
  await close();
  log.add('info', 'engine_stopped', `Ledloom has stopped, on ${signal}.`, { signal });
}

function explainListenError(error: unknown, { host, port }: ServeFlags): unknown {
  const { code, syscall } = error as NodeJS.ErrnoException;
  if (syscall !== 'listen' && syscall !== 'getaddrinfo') return error;
  if (code === 'EADDRINUSE')
    return new Refusal('CONFLICT', `Port ${port} is in use.`, 'Choose another with --port.');
  return new Refusal(
    'CONFLICT',
    `Cannot listen on ${host}, port ${port} (${code}).`,
    'Check --host and --port.',
  );
}
