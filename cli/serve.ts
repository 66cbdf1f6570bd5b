import { Log } from '../api/monitor/log.ts';
import { Refusal } from '../engine/refusal.ts';
import { dataFolder } from './data-folder.ts';
import { startEngine } from './engine.ts';

export interface ServeFlags {
  data?: string;
  host: string;
  port: number;
  demo?: true;
  software?: true;
  mcp: boolean;
  mcpPort?: number;
}

export async function serve(flags: ServeFlags): Promise<void> {
  const data = dataFolder(flags.data);
  // A closed terminal or pipe must not end the show.
  for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});
  // The handlers stay, as npm passes on the Ctrl+C that the terminal has already sent.
  const stopped = new Promise((stop) =>
    ['SIGINT', 'SIGTERM', 'SIGHUP'].forEach((signal) => process.on(signal, stop)),
  );

  const engine = await startEngine({
    ...flags,
    data,
    demo: flags.demo ?? false,
    software: flags.software ?? false,
    log: new Log(({ level, message }) =>
      level === 'info' ? console.log(message) : console.error(`${level}: ${message}`),
    ),
  }).catch((error: unknown) => {
    throw explainListenError(error, flags);
  });
  console.log(`Ledloom is running. Watch it at ${engine.url}`);
  console.log(`  Renderer: ${engine.renderer}\n  Data: ${data}`);
  if (engine.demo) console.log('  Demo show: a 64 × 32 wall, sending Art-Net to 127.0.0.1');

  await stopped;
  await engine.close();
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
