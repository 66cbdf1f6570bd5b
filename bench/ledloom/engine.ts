import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { WebSocket } from 'ws';
import { EngineSocket, type SocketOptions } from '../../api/client/socket.ts';
import { packagePath } from '../../engine/package.ts';
import { Child } from '../child.ts';
import type { Player } from '../paced-run.ts';

const SETTLING_MS = 40_000;

interface Status {
  renderer: string;
  frames: { rendered: number; repeated: number };
}

/** `ledloom serve` as users run it, driven over REST. Its shader cache starts cold. */
export class Engine extends Child implements Player {
  readonly pid = this.process.pid!;
  readonly #address = new Promise<string>((resolve) => {
    let printed = '';
    this.process.stdout!.on('data', (text) => {
      const address = /http:\/\/127\.0\.0\.1:\d+(?=\D)/.exec((printed += String(text)));
      if (address) resolve(address[0]);
    });
  });

  constructor(
    readonly folder: string,
    nodeOptions: string[],
    readonly serveOptions: string[],
  ) {
    const mcp = serveOptions.includes('--mcp-port') ? [] : ['--no-mcp'];
    const serve = ['serve', '--data', join(folder, 'data'), '--port', '0', ...mcp, ...serveOptions];
    const env = { ...process.env, MESA_SHADER_CACHE_DIR: join(folder, 'shader-cache') };
    const command = [...nodeOptions, packagePath('dist/cli/main.js'), ...serve];
    super('Ledloom', spawn(process.execPath, command, { env, stdio: ['ignore', 'pipe', 'inherit'] }));
  }

  address(): Promise<string> {
    return this.whileAlive(this.#address);
  }

  /** A WebSocket that is open, as a console or a fader's software holds one. */
  async connect(options: Pick<SocketOptions, 'onFrame' | 'timeoutMs'> = {}): Promise<EngineSocket> {
    const url = await this.address();
    return new Promise((resolve) => {
      const socket: EngineSocket = new EngineSocket({
        url,
        WebSocket,
        ...options,
        onOpen: () => resolve(socket),
      });
      this.process.once('exit', () => socket.close());
    });
  }

  /** Gives the answer's `data`. A string is input that is JSON already. */
  async call<Data = unknown>(method: string, route: string, input?: object | string): Promise<Data> {
    const response = await this.#request(method, route, input);
    return ((await response.json()) as { data: Data }).data;
  }

  /** Waits for longer than one request does, as a look takes its time to compile on a busy machine. */
  async settled(): Promise<void> {
    const giveUpAt = performance.now() + SETTLING_MS;
    while ((await this.call<{ settling: boolean }>('GET', '/live')).settling) {
      if (performance.now() > giveUpAt) throw new Error('The picture did not settle.');
      await sleep(20);
    }
  }

  async settledPreview(width?: number): Promise<Buffer> {
    const response = await this.#request('GET', `/preview.png?width=${width ?? ''}`);
    const png = Buffer.from(await response.arrayBuffer());
    if (response.headers.get('X-Settling') !== 'false') throw new Error('The preview did not settle.');
    return png;
  }

  setGlobals(globals: { dimmer?: number; speed?: number }): Promise<unknown> {
    return this.call('PATCH', '/live/globals', globals);
  }

  activate(path: string, fadeSeconds = 0): Promise<unknown> {
    return this.call('POST', '/live/content', { path, fadeSeconds });
  }

  status(): Promise<Status> {
    return this.call('GET', '/status');
  }

  play(): Promise<unknown> {
    return this.setGlobals({ speed: 1 });
  }

  async counts(): Promise<Status['frames']> {
    return (await this.status()).frames;
  }

  async #request(method: string, route: string, input?: object | string): Promise<Response> {
    const sent = typeof input === 'object' && !(input instanceof Blob) ? JSON.stringify(input) : input;
    const type = sent instanceof Blob ? 'application/octet-stream' : 'application/json';
    const body = sent && { body: sent, headers: { 'Content-Type': type } };
    const response = await fetch(`${await this.address()}/api/v1${route}`, { method, ...body });
    if (!response.ok) throw new Error(`${method} ${route} was refused: ${await response.text()}`);
    return response;
  }
}
