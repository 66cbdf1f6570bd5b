import { execFile, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync, readdirSync, rmSync } from 'node:fs';
import { request } from 'node:http';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { packagePath } from '../../../engine/package.ts';
import { runCli, startEngine, temporaryFolder } from '../../support/engine.ts';

let engine, secret, bearer, port;
beforeAll(async () => {
  engine = await startEngine();
  port = new URL(engine.url).port;
  ({ secret } = await engine.call('create_token', { name: 'laptop', scopes: ['read', 'control'] }));
  bearer = { authorization: `Bearer ${secret}` };
});
afterAll(() => engine.close());

const PROXIED = { 'x-forwarded-for': '127.0.0.9' };
const UPGRADE = {
  connection: 'upgrade',
  upgrade: 'websocket',
  'sec-websocket-version': 13,
  'sec-websocket-key': btoa('0123456789abcdef'),
};

async function raw(method, path, headers, body?) {
  const sent = request(engine.url + path, { method, headers, agent: false }).end(body);
  const [response, socket] = await Promise.race([once(sent, 'response'), once(sent, 'upgrade')]);
  socket?.destroy();
  return { status: response.statusCode, headers: response.headers, body: socket ? '' : await text(response) };
}
const status = async (headers, path = '/api/v1/status', method = 'GET') =>
  (await raw(method, path, headers)).status;
const upgrade = (headers) => status({ ...UPGRADE, ...headers }, '/api/v1/ws');

test('another machine needs a token, whatever it claims', async ({ skip }) => {
  const setUp = 'ip link set lo up && ip addr add 10.9.0.1/32 dev lo && ip addr add 10.9.0.2/32 dev lo';
  skip(spawnSync('unshare', ['-rn', 'sh', '-c', setUp]).status !== 0, 'needs network namespaces and ip');
  const data = temporaryFolder();
  const run = [
    process.execPath,
    join(import.meta.dirname, 'remote-run.js'),
    packagePath('dist/cli/main.js'),
    data,
  ];
  const { stdout } = await promisify(execFile)('unshare', [
    '-rn',
    'sh',
    '-c',
    `${setUp} && exec "$@"`,
    'sh',
    ...run,
  ]);
  rmSync(data, { recursive: true });
  expect(JSON.parse(stdout)).toEqual({
    without: 401,
    claimingLoopback: 401,
    claimingLocalhost: 401,
    withToken: 200,
    foreignHost: 403,
  });
});

test('a request through a proxy on this machine needs a token', async () => {
  for (const header of ['forwarded', 'x-forwarded-for', 'x-forwarded-proto', 'x-real-ip', 'via']) {
    expect([await status({ [header]: '127.0.0.1' }), await upgrade({ [header]: '127.0.0.1' })]).toEqual([
      401, 401,
    ]);
    expect(await status({ [header]: '127.0.0.1', ...bearer })).toBe(200);
  }
});

test("this machine's names and the allowed ones pass as Host, with a token", async () => {
  const named = (name) => ({ host: `${name}:${port}`, origin: `http://${name}:${port}` });
  const mdns = `${hostname().split('.')[0].toUpperCase()}.local`;
  expect([
    await status({ ...named(hostname()), ...bearer }),
    await status({ ...named(mdns), ...bearer }),
  ]).toEqual([200, 200]);
  expect(await status(named(mdns))).toBe(401);
  expect(await status({ ...named(`${hostname()}.wall.invalid`), ...bearer })).toBe(403);

  const proxy = { host: 'wall.invalid', origin: 'https://wall.invalid' };
  expect(await status({ ...proxy, ...bearer })).toBe(403);
  expect((await engine.refusal('update_settings', { allowedHosts: ['wall.invalid:443'] })).code).toBe(
    'VALIDATION_FAILED',
  );
  await engine.call('update_settings', { allowedHosts: ['Wall.invalid'] });
  expect([await status({ ...proxy, ...bearer }), await status(proxy)]).toEqual([200, 401]);
});

test('a foreign page opens no socket', async () => {
  for (const origin of ['http://wall.invalid', 'http://127.0.0.1:1', 'null']) {
    expect([await upgrade({ origin }), await upgrade({ origin, ...bearer })]).toEqual([403, 403]);
  }
  expect(await upgrade({ origin: engine.url })).toBe(101);
});

test('an offer of another protocol is ignored', async () => {
  const headers = {
    connection: 'Upgrade, HTTP2-Settings',
    upgrade: 'h2c',
    'content-type': 'application/json',
  };
  const { body } = await raw('PATCH', '/api/v1/live/globals', headers, '{"dimmer": 0.25}');
  expect(JSON.parse(body).data.dimmer).toBe(0.25);
  expect(await status({ ...headers, ...PROXIED })).toBe(401);
});

test("a browser swaps its token for a cookie that works from the engine's own pages only", async () => {
  const signIn = await raw('GET', '/docs', { ...PROXIED, accept: 'text/html' });
  expect([signIn.status, signIn.body]).toEqual([401, expect.stringContaining('type="password"')]);

  const guest = (await engine.call('create_token', { name: 'guest', scopes: ['read', 'control'] })).secret;
  const [set] = (await raw('POST', '/api/v1/session', { ...PROXIED, 'x-api-key': guest })).headers[
    'set-cookie'
  ];
  expect(set).toMatch(/; HttpOnly; SameSite=Strict/);
  expect(set).not.toContain(guest);
  const browser = { ...PROXIED, cookie: `other=1; ${set.split(';')[0]}` };
  const own = { ...browser, origin: engine.url };
  const write = (headers) => status(headers, '/api/v1/live/globals', 'PATCH');
  expect([await status(browser, '/api/v1/preview.png'), await write(own), await upgrade(own)]).toEqual([
    200, 200, 101,
  ]);

  expect([await write(browser), await upgrade(browser)]).toEqual([401, 401]);
  expect(await write({ ...browser, origin: 'http://127.0.0.1:1' })).toBe(403);
  expect(await status({ ...browser, 'sec-fetch-site': 'same-site' })).toBe(401);
  expect(await status({ ...browser, referer: 'http://127.0.0.1:1/' })).toBe(401);
  expect(await status({ 'x-api-key': /=(\w+)/.exec(set)[1] })).toBe(401);

  await engine.call('revoke_token', { name: 'guest' });
  expect(await status(browser)).toBe(401);
});

test('/docs loads nothing but what the engine serves', async () => {
  const { body, headers } = await raw('GET', '/docs', {});
  expect(headers['content-security-policy']).toContain("default-src 'none'");
  const assets = [...body.matchAll(/(?:src|href)="(?!data:)([^"]+)"/g)].map(([, path]) => path);
  expect(assets).toHaveLength(2);
  for (const path of assets) expect((await raw('GET', path, {})).body).toContain('swagger-ui');
});

test('a token in the wrong place is not echoed, logged or stored', async () => {
  const replies = [
    await raw('GET', `/api/v1/status?token=${secret}`, PROXIED),
    await raw('GET', `/api/v1/status?${secret}`, {}),
    await raw('GET', `/${secret}`, {}),
    await raw('GET', '/api/v1/status', { 'x-api-key': secret, authorization: 'Bearer other' }),
  ];
  expect(replies.map((reply) => reply.status)).toEqual([401, 400, 404, 401]);
  const audit = await engine.call('list_audit_log');
  expect(audit.items.at(-1)).toMatchObject({ operation: 'create_token', surface: 'rest', name: 'local' });
  const files = readdirSync(engine.data, { recursive: true }).filter((file) => /\.jsonl?$/.test(file));
  const stored = files.map((file) => readFileSync(join(engine.data, file), 'utf8'));
  expect(JSON.stringify([replies, audit, engine.output, stored])).not.toContain(secret.slice(-48));
});

test('a required key and show mode outlast a restart, and ledloom token lets the operator back in', async () => {
  await engine.call('set_show_mode', { enabled: true });
  await engine.call('update_settings', { requireKey: true });
  await engine.stop('SIGKILL');
  engine = await startEngine({ data: engine.data });
  const refused = await engine.send('get_status');
  expect([refused.body.code, refused.headers.get('www-authenticate')]).toEqual(['UNAUTHORIZED', 'Bearer']);

  const token = (...args) => runCli(['token', ...args, '--data', engine.data]).ended;
  const made = await token('create', '--name', 'rescue', '--scopes', 'Read, live');
  const key = { 'x-api-key': made.stdout.trim() };
  expect((await engine.request('GET', '/access', undefined, key)).body.data).toMatchObject({
    name: 'rescue',
    scopes: ['read', 'live'],
    keyRequired: true,
    showMode: true,
  });
  expect(JSON.parse((await token('list')).stdout).map(({ name }) => name)).toEqual(['laptop', 'rescue']);
  expect((await token('create', '--name', 'typo', '--scopes', 'reed')).code).toBe(2);
  expect([(await token('revoke', 'rescue')).code, (await token('revoke', '--name', 'rescue')).code]).toEqual([
    0, 1,
  ]);
  expect(await status(key)).toBe(401);
  const [last] = (await engine.request('GET', '/audit', undefined, bearer)).body.data.items;
  expect(last).toMatchObject({ surface: 'cli', operation: 'revoke_token', input: { name: 'rescue' } });
});
