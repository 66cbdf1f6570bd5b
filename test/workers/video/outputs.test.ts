import { once } from 'node:events';
import { readdirSync, statSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { basename, join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { WebSocket } from 'ws';
import { type Engine, startEngine } from '../../support/engine.ts';
import { decodeVideo, distance, RULER } from '../../support/video.ts';

let engine: Engine;
const PATIENT = { timeout: 30_000 };
/** Columns 16 to 31 and rows 4 to 11 of the canvas. */
const region = { x: 0.5, y: 0.25, width: 0.5, height: 0.5 };
const healthOf = async (id) => (await engine.call('get_video_output', { id })).health;
const create = (fields) => engine.call('create_video_output', { name: 'Out', ...fields });

beforeAll(async () => {
  engine = await startEngine();
  await engine.call('update_canvas', { width: 32, height: 16 });
  const layout = { kind: 'grid', columns: 2, rows: 1 };
  await engine.call('create_fixtures', { fixtures: [{ name: 'Wall', type: 'generic/rgb-pixel', layout }] });
  await engine.call('activate_content', {
    path: (await engine.call('create_shader', { name: 'ruler', source: RULER })).path,
  });
  await engine.call('save_video_output_preset', { name: 'None' });
  while ((await engine.picture()).settling);
});
afterEach(() => engine.call('load_video_output_preset', { name: 'None' }));
afterAll(() => engine.close());

async function watchPage(output) {
  const socket = new WebSocket(`${engine.url.replace('http', 'ws')}/api/v1/ws`);
  const seen = { socket, frames: 0, size: [], pixels: [] };
  socket.on('message', (bytes: Buffer, isFrame) => {
    if (!isFrame) return;
    Object.assign(seen, {
      size: [bytes.readUInt16LE(0), bytes.readUInt16LE(2)],
      pixels: [...bytes.subarray(4)],
    });
    seen.frames++;
  });
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'video', output }));
  return seen;
}

const ruler = (columns: number[], rows: number[]) =>
  rows.flatMap((y) => columns.flatMap((x) => [x * 8, y * 8, 0, 255]));
const from = (first, length) => Array.from({ length }, (_, index) => first + index);

test('a page gets its region pixel for pixel, follows edits and blackout, and is idle when unwatched', async () => {
  const { id, path } = await create({ kind: 'page', region, width: 160 });
  expect(await (await fetch(engine.url + path)).text()).toContain('cursor: none');
  expect(await healthOf(id)).toMatchObject({ state: 'idle', framesSent: 0 });
  const seen = await watchPage(id);
  await expect.poll(() => seen.pixels, PATIENT).toEqual(ruler(from(16, 16), from(4, 8)));

  await engine.call('update_video_output', { id, region: null, width: 2, height: 2 });
  await expect.poll(() => seen.pixels, PATIENT).toEqual(ruler([8, 24], [4, 12]));
  await engine.call('set_globals', { blackout: true });
  await expect.poll(() => seen.pixels, PATIENT).toEqual(ruler([0, 0], [0, 0]));
  await engine.call('set_globals', { blackout: false });
  seen.socket.close();
  await expect.poll(() => healthOf(id), PATIENT).toMatchObject({ state: 'idle', viewers: 0 });
});

test('a stalled viewer loses its own frames, while another carries on', async () => {
  const { id } = await create({ kind: 'page' });
  const [stalled, other] = [await watchPage(id), await watchPage(id)];
  stalled.socket.pause();
  await expect.poll(() => other.frames, PATIENT).toBeGreaterThan(20);
  expect((await healthOf(id)).framesDropped).toBeGreaterThan(10);
  await engine.call('update_video_output', { id, enabled: false });
  stalled.socket.resume();
  stalled.socket.close();
  await once(stalled.socket, 'close');
  expect(stalled.frames).toBeLessThan(10);
  other.socket.close();
});

test('MJPEG is enlarged crisply, needs the scope read, and ends with its token', async () => {
  const { path } = await create({ kind: 'mjpeg', region, width: 160 });
  const open = async (name, scopes) => {
    const { secret } = await engine.call('create_token', { name, scopes });
    return fetch(engine.url + path, { headers: { 'X-API-Key': secret } });
  };
  expect((await open('blind', ['control'])).status).toBe(403);
  const response = await open('viewer', ['read']);
  expect(response.headers.get('content-type')).toBe('multipart/x-mixed-replace; boundary=ledloom-frame');
  let text = '';
  const reading = (async () => {
    for await (const chunk of response.body) text += Buffer.from(chunk).toString('latin1');
  })().catch(() => 'cut');
  await expect.poll(() => text.split('--ledloom-frame').length, PATIENT).toBeGreaterThan(4);
  await engine.call('revoke_token', { name: 'viewer' });
  expect(await reading).toBe('cut');

  const [, length, jpeg] = /Content-Length: (\d+)\r\n\r\n(.*)\r\n$/s.exec(text.split('--ledloom-frame')[2]);
  expect(jpeg).toHaveLength(Number(length));
  writeFileSync(join(engine.data, 'frame.jpg'), jpeg, 'latin1');
  const picture = await decodeVideo(join(engine.data, 'frame.jpg'));
  expect([picture.width, picture.height]).toEqual([160, 80]);
  expect(distance(picture.at(0, 155, 75), [248, 88, 0])).toBeLessThan(5);
});

test('each recording is a new file in the recordings folder, whatever its name', async () => {
  const { id } = await create({ kind: 'file', name: '../-y pipe:1', region, width: 161, height: 80 });
  const recordOnce = async () => {
    await engine.call('update_video_output', { id, enabled: true });
    await expect.poll(async () => (await healthOf(id)).file, PATIENT).toBeDefined();
    await expect.poll(async () => (await healthOf(id)).framesSent, PATIENT).toBeGreaterThan(10);
    const { file } = await healthOf(id);
    await engine.call('update_video_output', { id, enabled: false });
    return file;
  };
  const files = [await recordOnce(), await recordOnce()];
  expect(readdirSync(join(engine.data, 'recordings')).sort()).toEqual(
    files.map((file) => basename(file)).sort(),
  );
  expect(basename(files[0])).toMatch(/^[\d_-]+y-pipe-1\.mp4$/);
  await expect.poll(() => statSync(files[0]).size, PATIENT).toBeGreaterThan(1500);
  const video = await decodeVideo(files[0]);
  expect([video.width, video.height]).toEqual([162, 80]);
  expect(distance(video.at(5, 5, 5), [128, 32, 0])).toBeLessThan(6);
});

test('a stream whose receiver goes away shows as failing, and comes back by itself', async () => {
  const received: Buffer[] = [];
  const sockets = [];
  const server = createServer((socket) => sockets.push(socket.on('data', (chunk) => received.push(chunk))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  const { id } = await create({ kind: 'stream', url: `tcp://127.0.0.1:${port}`, width: 320 });
  await expect.poll(() => received.length, PATIENT).toBeGreaterThan(0);

  server.close();
  sockets[0].destroy();
  await expect
    .poll(() => healthOf(id), PATIENT)
    .toMatchObject({ state: 'failing', problem: expect.stringContaining('refused') });
  received.length = 0;
  server.listen(port, '127.0.0.1');
  await expect.poll(async () => (await healthOf(id)).state, PATIENT).toBe('running');
  expect((await healthOf(id)).restarts).toBeGreaterThan(1);
  writeFileSync(join(engine.data, 'stream.ts'), Buffer.concat(received));
  expect(
    distance((await decodeVideo(join(engine.data, 'stream.ts'))).at(0, 205, 105), [160, 80, 0]),
  ).toBeLessThan(6);
  server.close();
});

test('outputs and presets outlast a restart', async () => {
  const { id } = await create({ kind: 'page', region });
  await engine.stop();
  engine = await startEngine({ data: engine.data });
  const seen = await watchPage(id);
  await expect.poll(() => seen.pixels, PATIENT).toEqual(ruler(from(16, 16), from(4, 8)));
  seen.socket.close();
});
