import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { hasBody, pathFields } from '../../api/contract/json-schema.ts';
import { operationNamed } from '../../api/contract/operations.ts';
import { packagePath } from '../../engine/package.ts';

export const temporaryFolder = () => mkdtempSync(join(tmpdir(), 'ledloom-'));

export function decodePng(bytes: Uint8Array) {
  const { width, height, data } = PNG.sync.read(Buffer.from(bytes));
  const at = (x: number, y: number) => [...data.subarray((y * width + x) * 4, (y * width + x) * 4 + 3)];
  return { width, height, data, at };
}

/** Runs the built `ledloom` command. */
export function runCli(args: string[], nodeOptions: string[] = []) {
  const child = spawn(process.execPath, [...nodeOptions, packagePath('dist/cli/main.js'), ...args]);
  const output = { stdout: '', stderr: '' };
  child.stdout.on('data', (chunk) => (output.stdout += chunk));
  child.stderr.on('data', (chunk) => (output.stderr += chunk));
  const ended = once(child, 'close').then(([code]) => ({ code, ...output }));
  return { child, output, ended };
}

export type Engine = Awaited<ReturnType<typeof startEngine>>;

/**
 * `ledloom serve` in its own process, on a free port, with no MCP server unless `args` has --mcp-port.
 * `close` also removes the data folder.
 */
export async function startEngine({
  data = temporaryFolder(),
  args = [] as string[],
  nodeOptions = [] as string[],
} = {}) {
  const mcp = args.includes('--mcp-port') ? [] : ['--no-mcp'];
  const { child, output, ended } = runCli(
    ['serve', '--data', data, '--port', '0', ...mcp, ...args],
    nodeOptions,
  );
  const url = await new Promise<string>((resolve, reject) => {
    child.stdout.on('data', () => {
      const [address] = /http:[^\s"\\]+/.exec(output.stdout) ?? [];
      if (address) resolve(address);
    });
    void ended.then(({ stderr }) => reject(new Error(`The engine stopped: ${stderr}`)));
  });

  /** Any reply, as status, headers and parsed body. `path` is under /api/v1. */
  async function request(method: string, path: string, body?: unknown, headers: Record<string, string> = {}) {
    const response = await fetch(`${url}/api/v1${path}`, {
      method,
      headers: { ...(body !== undefined && { 'content-type': 'application/json' }), ...headers },
      body: JSON.stringify(body),
    });
    const bytes = Buffer.from(await response.arrayBuffer());
    const json = response.headers.get('content-type')?.includes('json')
      ? JSON.parse(String(bytes))
      : undefined;
    return {
      status: response.status,
      headers: response.headers,
      etag: response.headers.get('etag')!,
      body: json,
      bytes,
    };
  }

  /** An operation by name, over REST, whether it succeeds or not. */
  function send(name: string, input = {}, { dryRun = false, ifMatch = '' } = {}) {
    const operation = operationNamed(name);
    if (!operation) throw new Error(`There is no operation ${name}`);
    const path = operation.route.replace(/:(\w+)/g, (_part, field) => encodeURIComponent(input[field]));
    const fields = Object.entries(input).filter(([field]) => !pathFields(operation).includes(field));
    const inQuery = [...(hasBody(operation) ? [] : fields), ...(dryRun ? [['dryRun', true]] : [])];
    const query = new URLSearchParams(inQuery.map(([field, value]) => [String(field), String(value)]));
    const body = hasBody(operation) ? Object.fromEntries(fields) : undefined;
    return request(operation.method, `${path}?${query}`, body, ifMatch ? { 'if-match': ifMatch } : {});
  }

  async function succeed(name: string, input?: object, options?: Parameters<typeof send>[2]) {
    const reply = await send(name, input, options);
    if (reply.status !== 200) throw new Error(`${name} failed: ${JSON.stringify(reply.body)}`);
    return reply;
  }

  /** Ends the process and keeps the data folder, for `startEngine({ data })`. */
  function stop(signal: NodeJS.Signals = 'SIGTERM') {
    child.kill(signal);
    return ended;
  }

  return {
    url,
    pid: child.pid!,
    data,
    output,
    request,
    send,
    stop,

    /** An operation's `data`. A refusal throws. */
    call: async (...args: Parameters<typeof send>) => (await succeed(...args)).body.data,

    /** The problem details of an operation that must be refused. */
    async refusal(...args: Parameters<typeof send>) {
      const { status, body } = await send(...args);
      if (status === 200) throw new Error(`${args[0]} was not refused`);
      return body;
    },

    /** A decoded picture; `at(x, y)` is [r, g, b]. By default the settled live preview. */
    async picture(input = {}, name = 'get_preview_image') {
      // On a loaded machine a new look can take longer to compile than one request waits.
      const patient = !('settle' in input || 'waitSeconds' in input);
      for (;;) {
        const { bytes, headers } = await succeed(name, input);
        const settling = headers.get('x-settling') === 'true';
        if (!settling || !patient) return { ...decodePng(bytes), headers, settling };
      }
    },

    async close() {
      await stop();
      rmSync(data, { recursive: true, force: true });
    },
  };
}
