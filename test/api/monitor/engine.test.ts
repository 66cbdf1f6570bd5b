import { once } from 'node:events';
import { closeSync, rmSync, writeFileSync } from 'node:fs';
import { get } from 'node:http';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { bind, socket } from '../../../workers/output/linux.ts';
import { systemCall } from '../../../workers/shared/system-call.ts';
import { runCli, startEngine, temporaryFolder } from '../../support/engine.ts';
import { startReceiver } from '../../support/udp-receiver.ts';
import { addWall } from '../../support/wall.ts';

const eventually = (check) => vi.waitFor(check, { timeout: 30_000, interval: 50 });
const folder = temporaryFolder();
const holdFile = join(folder, 'hold');
let engine, receiver, systemd;

/** Stands for systemd's notification socket. */
function listenAsSystemd(path) {
  const descriptor = socket(1, 2 | 0x800, 0);
  const address = Buffer.from(`\x01\0${path}\0`);
  expect(bind(descriptor, address, address.length)).toBe(0);
  const receive = systemCall('long recv(int, void *, size_t, int)');
  const [lines, buffer] = [[], Buffer.alloc(1000)];
  const read = () => {
    for (let size; (size = receive(descriptor, buffer, buffer.length, 0)) > 0;)
      lines.push(...buffer.toString('utf8', 0, size).split('\n'));
    return lines;
  };
  const timer = setInterval(read, 50);
  return { read, close: () => (clearInterval(timer), closeSync(descriptor)) };
}

beforeAll(async () => {
  if (process.platform === 'linux') systemd = listenAsSystemd(join(folder, 'notify'));
  vi.stubEnv('NOTIFY_SOCKET', join(folder, 'notify')).stubEnv('HOLD_FILE', holdFile);
  const nodeOptions = ['--import', new URL('hold-renderer.js', import.meta.url).href];
  receiver = await startReceiver();
  engine = await startEngine({ args: ['--log-format', 'json'], nodeOptions });
  vi.unstubAllEnvs();
});
afterAll(async () => {
  await Promise.all([engine.close(), receiver.close()]);
  systemd?.close();
  rmSync(folder, { recursive: true });
});

const scrape = async (headers = {}) => (await fetch(`${engine.url}/metrics`, { headers })).text();
const sample = (text, series) =>
  Number(
    text
      .split('\n')
      .find((line) => line.startsWith(`${series} `))
      ?.slice(series.length),
  );
const printed = (text) =>
  text
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));

test('metrics count frames, packets, calls and sockets, and keep a name as text', async () => {
  const id = await addWall(engine, receiver);
  await engine.call('update_dmx_output', { id, name: 'Bar "left" \\ {é}' });
  await engine.refusal('go_cue', { number: 99 });
  const client = new WebSocket(`${engine.url.replace('http', 'ws')}/api/v1/ws`);
  await once(client, 'message');
  const arrived = (await receiver.received(20)).length;
  const text = await scrape();
  client.close();

  const labels = String.raw`{id="${id}",name="Bar \"left\" \\ {é}"}`;
  expect(sample(text, `ledloom_output_packets_total${labels}`)).toBeGreaterThanOrEqual(arrived - 1);
  expect(sample(text, `ledloom_output_errors_total${labels}`)).toBe(0);
  expect(sample(text, 'ledloom_frames_sent_total')).toBeGreaterThanOrEqual(arrived - 1);
  expect(sample(text, 'ledloom_frame_jitter_seconds_count')).toBeGreaterThanOrEqual(arrived - 1);
  expect(sample(text, 'ledloom_operations_total{surface="rest",result="ok"}')).toBe(3);
  expect(sample(text, 'ledloom_operations_total{surface="rest",result="NOT_FOUND"}')).toBe(1);
  expect(sample(text, 'ledloom_websockets')).toBe(1);
  expect(sample(text, 'process_resident_memory_bytes')).toBeGreaterThan(1e7);
  for (const line of text.split('\n'))
    expect(line).toMatch(/^$|^# (HELP|TYPE) \w+ .+$|^\w+(\{(\w+="([^"\\]|\\["\\n])*",?)+\})? [\d.e+-]+$/);
});

test('a stalled renderer shows in health, metrics, timing and the log, and starves the watchdog', async () => {
  await eventually(() => expect(systemd?.read() ?? ['READY=1']).toContain('READY=1'));
  await eventually(async () => expect(await engine.call('get_health')).toEqual({ healthy: true }));
  writeFileSync(holdFile, '');
  await eventually(async () => {
    const { items } = await engine.call('list_log', { level: 'error', search: 'frame_loop_stalled' });
    expect(items).not.toEqual([]);
  });
  const heard = systemd?.read().length;
  expect(await engine.refusal('get_health')).toMatchObject({ status: 503, code: 'FRAME_LOOP_STALLED' });
  expect(sample(await scrape(), 'ledloom_healthy')).toBe(0);
  const stalledSecond = { rendered: 0, renderSeconds: null };
  const timing = await engine.call('get_frame_timing', { seconds: 1 });
  expect(timing).toMatchObject({ budgetSeconds: 1 / 44, buckets: [stalledSecond] });
  expect(timing.total.repeated).toBe(timing.total.sent);
  await receiver.received(receiver.packets.length + 44);
  expect(systemd?.read().slice(heard) ?? []).not.toContain('WATCHDOG=1');

  rmSync(holdFile);
  await eventually(() => expect(engine.output.stdout).toContain('frame_loop_resumed'));
  await eventually(() => expect(systemd?.read().slice(heard) ?? ['WATCHDOG=1']).toContain('WATCHDOG=1'));
  await eventually(() => engine.call('get_health'));
});

test('the restarts of streams that fail are counted, and their passwords reach neither log nor metrics', async () => {
  const server = createServer((client) => client.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const host = `127.0.0.1:${server.address().port}`;
  const source = { kind: 'stream', url: `rtsp://admin:hunter2@${host}/hunter3?token=hunter4` };
  await engine.call('create_input', { name: 'Camera', source });
  await engine.send('activate_content', { path: '/inputs/Camera' });
  const stream = { name: 'Feed', kind: 'stream', url: `rtmp://${host}/live`, key: 'hunter5', enabled: true };
  const { id } = await engine.call('create_video_output', stream);
  await eventually(() => expect(engine.output.stdout).toMatch(/^(?=[^]*Camera)(?=[^]*Feed)/));
  const seen = [
    engine.output,
    await engine.call('list_log'),
    await engine.call('get_status'),
    await scrape(),
  ];
  expect(JSON.stringify(seen)).not.toContain('hunter');
  await eventually(async () =>
    expect(await scrape()).toMatch(/^ledloom_restarts_total\{part="\w+"\} [1-9]/m),
  );
  await engine.call('delete_video_output', { id });
  await engine.call('activate_content', { path: '/sources/solid' });
  server.close();
});

test('with a key required, a probe learns health and nothing else, and metrics need the scope read', async () => {
  const token = async (scope) => ({
    authorization: `Bearer ${(await engine.call('create_token', { name: scope, scopes: [scope] })).secret}`,
  });
  const [reader, controller] = [await token('read'), await token('control')];
  await engine.call('update_settings', { requireKey: true });
  const status = async (path, headers = {}) =>
    (await once(get(engine.url + path, { headers }), 'response'))[0].resume().statusCode;

  await eventually(async () => {
    const probe = await engine.request('GET', '/health');
    expect([probe.body, probe.etag]).toEqual([{ data: { healthy: true } }, null]);
    expect(await status('/api/v1/health', { host: 'balancer.example' })).toBe(200);
  });
  expect(await status('/api/v1/health', { origin: 'http://elsewhere.example' })).toBe(403);
  expect(await status('/api/v1/health', { authorization: 'Bearer wrong' })).toBe(401);
  for (const path of ['/metrics', '/api/v1/log', '/api/v1/frame-timing', '/api/v1/health/x'])
    expect(await status(path)).toBe(401);
  expect([await status('/metrics', controller), await status('/metrics', reader)]).toEqual([403, 200]);
});

test('the JSON log is one object a line, from the start to the stop or to a start that fails', async () => {
  const second = await runCli(['serve', '--data', engine.data, '--log-format', 'json']).ended;
  expect([second.code, second.stderr, printed(second.stdout)]).toMatchObject([
    1,
    '',
    [{ level: 'error', event: 'engine_failed', message: expect.stringMatching(/already using.*--data/) }],
  ]);

  const { code, stdout, stderr } = await engine.stop();
  const entries = printed(stdout);
  expect([code, stderr]).toEqual([0, '']);
  expect(entries[0]).toMatchObject({ level: 'info', event: 'engine_started', url: engine.url });
  expect(entries.at(-1)).toMatchObject({ event: 'engine_stopped', signal: 'SIGTERM' });
  expect(new Date(entries[0].time).toISOString()).toBe(entries[0].time);
  if (systemd) expect(systemd.read().at(-1)).toBe('STOPPING=1');
});
