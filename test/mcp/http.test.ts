import { once } from 'node:events';
import { request } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { readMcpOptions } from '../../cli/mcp/options.ts';
import { admit } from '../../mcp/http/door.ts';
import { OlderClients } from '../../mcp/http/older-clients.ts';
import { openSession } from '../../mcp/open-session.ts';
import { type Engine, runCli, startEngine } from '../support/engine.ts';
import { connectAgent, eventually, freePort, mcpIn } from '../support/mcp.ts';

let engine: Engine;
let url: string;
const tokenFor = async (name, scopes) => (await engine.call('create_token', { name, scopes })).secret;

beforeAll(async () => {
  engine = await startEngine({ args: ['--mcp-port', '0'] });
  ({ url } = await mcpIn(engine));
});
afterAll(() => engine.close());

async function statusOf(headers, body = '{"jsonrpc": "2.0", "id": 1, "method": "ping"}', to = url) {
  const usual = { 'Content-Type': 'application/json', Accept: 'application/json, text/event-stream' };
  const [response] = await once(
    request(to, { method: 'POST', headers: { ...usual, ...headers } }).end(body),
    'response',
  );
  return response.resume().statusCode;
}

test.each([1, 2])(
  "each request's token decides its tools, its rights and its name (version %i)",
  async (version) => {
    const name = `desk ${version}`;
    await using desk = await connectAgent({ version, url, token: await tokenFor(name, ['read', 'control']) });
    await using local = await connectAgent({ version, url });
    expect(await desk.toolNames()).not.toContain('record_cue');
    expect(await local.toolNames()).toContain('record_cue');
    expect(await desk.promptNames()).toEqual(['operate_show']);
    const batch = { operations: [{ operation: 'record_cue' }] };
    expect((await desk.refusal('call_api_operation', { operation: 'record_cue' })).code).toBe('FORBIDDEN');
    expect((await desk.refusal('call_api_operation', { operation: 'batch', input: batch })).code).toBe(
      'FORBIDDEN',
    );

    await desk.call('set_bpm', { bpm: 100 + version });
    const [entry] = (await engine.call('list_audit_log', { search: 'set_bpm' })).items;
    expect(entry).toMatchObject({ surface: 'mcp', name, input: { bpm: 100 + version } });

    await engine.call('revoke_token', { name });
    await expect(desk.client.listResources()).rejects.toThrow();
    expect((await local.call('get_live_state')).tempo.bpm).toBe(100 + version);
  },
);

test('while a show runs, only an agent with live changes anything', async () => {
  await using local = await connectAgent({ url });
  await using trusted = await connectAgent({
    url,
    token: await tokenFor('trusted', ['read', 'control', 'live']),
  });
  await engine.call('set_show_mode', { enabled: true });
  expect((await local.refusal('set_globals', { blackout: true })).code).toBe('SHOW_RUNNING');
  expect((await local.call('troubleshoot', { code: 'SHOW_RUNNING' })).causes.join()).toContain('live');
  expect((await trusted.call('set_globals', { dimmer: 0.5 })).blackout).toBe(false);
  await engine.call('set_show_mode', { enabled: false });
});

test('web pages, unknown tokens and broken bodies are refused', async () => {
  expect(await statusOf({})).toBe(200);
  for (const Origin of ['https://page.example', 'http://localhost:3000', 'null'])
    expect(await statusOf({ Origin })).toBe(403);
  expect(await statusOf({ Host: 'page.example' })).toBe(403);
  expect(await statusOf({ Authorization: 'Bearer unknown' })).toBe(401);
  expect(await statusOf({}, '{')).toBe(400);
});

test('with remote access on, only this machine gets in without a token', async () => {
  const options = readMcpOptions({ url: engine.url, host: '0.0.0.0' }, {});
  const from = (remoteAddress, headers) => admit({ socket: { remoteAddress }, headers }, options);
  await expect(from('192.0.2.7', { host: '127.0.0.1' })).rejects.toMatchObject({ status: 401 });
  await expect(from('127.0.0.1', { host: 'page.example' })).rejects.toMatchObject({ status: 401 });
  await expect(
    from('127.0.0.1', { host: '127.0.0.1', 'x-forwarded-for': '192.0.2.7' }),
  ).rejects.toMatchObject({ status: 401 });
  await expect(from('127.0.0.1', { host: 'localhost' })).resolves.toMatchObject({ token: '' });
  const token = await tokenFor('laptop', ['read']);
  await expect(from('192.0.2.7', { host: 'wall.local', 'x-api-key': token })).resolves.toMatchObject({
    token,
  });
});

test('on its own, it asks for its token, acts with its key and ends with its parent', async () => {
  const [port, key, own] = [await freePort(), await tokenFor('gateway', ['read']), 'sixteen-letters!'];
  vi.stubEnv('LEDLOOM_API_KEY', key).stubEnv('LEDLOOM_MCP_HTTP_TOKEN', own);
  const { child, output, ended } = runCli([
    'mcp',
    '--http',
    '--port',
    `${port}`,
    '--url',
    engine.url,
    '--exit-with-parent',
    '--log-level',
    'debug',
  ]);
  vi.unstubAllEnvs();
  onTestFinished(() => void child.kill());
  const address = `http://127.0.0.1:${port}/mcp`;
  await eventually(() => expect(output.stderr).toContain(address));
  expect(await statusOf({}, undefined, address)).toBe(401);
  const agent = await connectAgent({ url: address, token: own });
  expect((await agent.call('get_status')).access.name).toBe('gateway');
  await agent.close();
  child.stdin.end();
  const { code, stderr } = await ended;
  expect([code, stderr.includes(key), stderr.includes(own)]).toEqual([0, false, false]);
});

test("an older client's session ends after 30 idle minutes, and when it says so", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const clients = new OlderClients('');
  const visitor = { ...openSession(readMcpOptions({ url: engine.url }, {}), undefined), token: '' };
  const headers = { Accept: 'text/event-stream', 'Mcp-Session-Id': 'one' };
  const send = (method) => clients.serve(new Request(url, { method, headers }), undefined, visitor);
  let open = true;
  void (await send('GET')).text().then(() => (open = false));
  await vi.advanceTimersByTimeAsync(29 * 60_000);
  expect(open).toBe(true);
  await vi.advanceTimersByTimeAsync(60_000);
  expect(open).toBe(false);
  expect([(await send('DELETE')).status, (await send('GET')).status]).toEqual([204, 404]);
});
