import { once } from 'node:events';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { Tokens } from '../../../api/access/tokens.ts';
import { EngineSocket } from '../../../api/client/socket.ts';
import { decodePng, startEngine } from '../../support/engine.ts';
import { showColor } from '../../support/wall.ts';

let engine;
const opened = [];
beforeAll(async () => void (engine = await startEngine()));
afterEach(() => opened.splice(0).forEach((close) => close()));
afterAll(() => engine.close());

const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 10 });

async function client(options = {}) {
  const seen = { opens: [], losses: [], changes: [], frames: [] };
  const socket = new EngineSocket({
    url: engine.url,
    WebSocket,
    onOpen: (caller) => seen.opens.push(caller),
    onLost: ({ code }) => seen.losses.push(code),
    onChange: (change) => seen.changes.push(change),
    onFrame: (frame) => seen.frames.push(frame),
    ...options,
  });
  opened.push(() => socket.close());
  await until(() => expect(seen.opens).toHaveLength(1));
  return { socket, ...seen };
}

async function plainClient(headers = {}) {
  const socket = new WebSocket(`${engine.url.replace('http', 'ws')}/api/v1/ws`, { headers });
  const [messages, frames] = [[], []];
  socket.on('message', (bytes, binary) => (binary ? frames.push(bytes) : messages.push(JSON.parse(bytes))));
  opened.push(() => socket.terminate());
  await once(socket, 'open');
  return { socket, messages, frames, send: (message) => socket.send(JSON.stringify(message)) };
}

test("a socket's pictures take turns, and its other calls overtake them", async () => {
  const { send, messages } = await plainClient();
  send({ type: 'call', id: 'sheet', operation: 'get_preview_image', input: { frames: 2, spanSeconds: 0.5 } });
  send({ type: 'call', id: 'picture', operation: 'get_preview_image', input: { width: 8 } });
  send({ type: 'call', id: 'canvas', operation: 'get_canvas' });
  const answered = () => messages.filter(({ type }) => type === 'result').map(({ id }) => id);
  await until(() => expect(answered()).toEqual(['canvas', 'sheet', 'picture']));
});

test('calls operations with the checks and the audit of REST', async () => {
  const { socket } = await client({ surface: 'console' });
  const { etag } = await socket.call('get_canvas');
  expect(await socket.call('update_canvas', { width: 8 }, { dryRun: true })).toMatchObject({
    dryRun: true,
    etag,
  });
  await socket.call('update_canvas', { width: 640, height: 360 }, { ifMatch: etag });
  await expect(socket.call('update_canvas', { width: 8 }, { ifMatch: etag })).rejects.toMatchObject({
    code: 'PRECONDITION_FAILED',
  });
  expect(decodePng((await socket.call('get_preview_image', { width: 16 })).data.png)).toMatchObject({
    width: 16,
    height: 9,
  });
  expect((await engine.call('list_audit_log')).items).toMatchObject([
    { surface: 'console', input: { width: 640 } },
  ]);
});

test('answers a bad message and carries on, and closes on one over the limit', async () => {
  const { socket, send, messages } = await plainClient();
  for (const text of ['{', 'null', '{"type":"preview","width":5000}']) socket.send(text);
  send({ type: 'call', id: 'a', operation: 'get_status', extra: 1 });
  send({ type: 'call', id: 'b', operation: 'constructor' });
  const errors = () =>
    messages.filter(({ type }) => type === 'error').map(({ id, problem }) => [id, problem.code]);
  await until(() => expect(errors()).toHaveLength(5));
  expect(errors().slice(2)).toEqual([
    [undefined, 'VALIDATION_FAILED'],
    ['a', 'VALIDATION_FAILED'],
    ['b', 'NOT_FOUND'],
  ]);
  socket.send(Buffer.alloc(4 * 1024 * 1024 + 1));
  expect((await once(socket, 'close'))[0]).toBe(1009);
});

test('says what changed and who did it, and when a fade has ended', async () => {
  const { changes } = await client();
  await until(() =>
    expect(changes[0]).toMatchObject({ resources: [], live: { cue: null }, showRunning: null }),
  );
  await showColor(engine, 'red', 1);
  await until(() => expect(changes.at(-1).live).toMatchObject({ cue: { number: 1 }, settling: false }));
  await until(() => expect(changes.at(-1).resources).toEqual([]));
  expect(changes.flatMap(({ resources }) => resources)).toContain('show.cues');
  expect(changes.flatMap(({ causes }) => causes)).toContainEqual({
    operation: 'go_cue',
    surface: 'rest',
    name: 'local',
  });
});

test('applies a flood of controls in order, and tells others of it in few messages', async () => {
  const [watcher, { socket }] = [await client(), await client()];
  const start = performance.now();
  await Promise.all(
    Array.from({ length: 1000 }, (_, step) => socket.call('set_globals', { dimmer: (step + 1) / 1000 })),
  );
  await until(() => expect(watcher.changes.at(-1).live.globals.dimmer).toBe(1));
  expect(watcher.changes.length).toBeLessThan(3 + (performance.now() - start) / 30);
});

test('streams the pixels of the wall, at one size for all', async () => {
  await showColor(engine, '#2060c0');
  const [small, large] = [await client(), await plainClient()];
  large.send({ type: 'preview', width: 32 });
  small.socket.preview({ width: 16, fps: 10 });
  const pixels = Array(32 * 18)
    .fill([0x20, 0x60, 0xc0, 255])
    .flat();
  await until(() => expect([...large.frames.at(-1)]).toEqual([32, 0, 18, 0, ...pixels]));
  await until(() =>
    expect(small.frames.at(-1)).toEqual({ width: 32, height: 18, pixels: Uint8ClampedArray.from(pixels) }),
  );
});

test('a client that stops reading loses frames, holds up nobody, and catches up', async () => {
  const [slow, quick] = [await plainClient(), await client()];
  slow.socket.pause();
  slow.send({ type: 'preview', width: 640 });
  quick.socket.preview({ width: 640 });
  await until(() => expect(quick.frames.length).toBeGreaterThan(15));
  await quick.socket.call('update_settings', { paletteFadeSeconds: 3 });

  slow.send({ type: 'preview', fps: 0 });
  slow.send({ type: 'call', id: 1, operation: 'get_status' });
  slow.socket.resume();
  await until(() => expect(slow.messages).toContainEqual(expect.objectContaining({ id: 1 })));
  await until(() => expect(slow.messages.flatMap(({ resources }) => resources)).toContain('settings'));
  expect(slow.frames.length).toBeLessThan(6);
});

test('a client that reads no replies has its calls held back, not buffered', async () => {
  const operations = Array(500).fill({ operation: 'record_cue', input: {} });
  await engine.call('batch', { operations });
  const { socket, send, messages } = await plainClient();
  socket.pause();
  for (let id = 0; id < 150; id++) send({ type: 'call', id, operation: 'export_show' });
  send({ type: 'call', id: 'last', operation: 'set_globals', input: { speed: 2 } });
  // Each of these takes turns of the engine's event loop, in which it would have got through the socket's calls.
  for (let turn = 0; turn < 160; turn++) expect((await engine.call('get_live_state')).globals.speed).toBe(1);
  socket.resume();
  await until(() => expect(messages.filter(({ type }) => type === 'result')).toHaveLength(151));
});

test('an export that waits behind a picture is still of the show as it was asked for', async () => {
  const { show } = await engine.call('get_status');
  const { send, messages } = await plainClient();
  send({ type: 'call', id: 1, operation: 'get_thumbnail', input: { path: '/sources/aurora' } });
  send({ type: 'call', id: 2, operation: 'export_show' });
  send({ type: 'call', id: 3, operation: 'new_show', input: { name: 'Empty' } });
  await until(() => expect(messages.filter(({ type }) => type === 'result')).toHaveLength(3));
  expect(messages.find(({ id }) => id === 2).data.name).toBe(show);
  await engine.call('open_show', { name: show });
});

test('a token without read sees nothing, and a revoked one loses its idle socket', async () => {
  const tokens = new Tokens(engine.data, () => {});
  const { secret } = tokens.create({ name: 'fader', scopes: ['control'] });
  const [plain, typed] = [await plainClient({ 'x-api-key': secret }), await client({ token: secret })];
  plain.send({ type: 'preview' });
  await typed.socket.call('set_globals', { speed: 1 });
  await until(() => expect(plain.messages.find(({ problem }) => problem).problem.code).toBe('FORBIDDEN'));
  expect([typed.opens[0].name, typed.changes, plain.frames]).toEqual(['fader', [], []]);

  tokens.revoke('fader');
  expect((await once(plain.socket, 'close'))[0]).toBe(4401);
  await until(() => expect(typed.losses).toContain('UNAUTHORIZED'));
});

test('the client refuses calls while the engine is away, and then takes up its preview again', async () => {
  const { socket, losses, opens, frames } = await client();
  socket.preview({ width: 16 });
  await engine.stop();
  await until(() => expect(losses).toContain('ENGINE_UNREACHABLE'));
  await expect(socket.call('go_cue', { number: 1 })).rejects.toMatchObject({ code: 'ENGINE_UNREACHABLE' });
  frames.length = 0;
  engine = await startEngine({ data: engine.data, args: ['--port', new URL(engine.url).port] });
  await until(() => expect([opens.length, frames[0]?.width]).toEqual([2, 16]));
});

test('a retry connects at once, and the attempt that it overtakes reports nothing', async () => {
  const made = [];
  class Noted extends WebSocket {
    constructor(...input) {
      super(...input);
      made.push(this);
    }
  }
  const { socket, losses, opens } = await client({ WebSocket: Noted });
  made[0].terminate();
  await once(made[0], 'close');
  socket.retry();
  expect(made).toHaveLength(2);
  await until(() => expect(opens).toHaveLength(2));
  await socket.call('get_preview_image', { frames: 2, spanSeconds: 0.3 });
  socket.retry();
  expect([made.length, losses]).toEqual([2, []]);
});

test('the rig view gives each LED its place, and the colour of the bytes that were sent', async () => {
  await engine.call('update_canvas', { width: 200, height: 100 });
  const { id: output } = await engine.call('create_dmx_output', { name: 'Nowhere', protocol: 'artnet' });
  const layout = {
    kind: 'points',
    points: [
      [0.25, 0.5],
      [0.75, 0.5],
    ],
  };
  await engine.call('create_fixtures', {
    fixtures: [
      {
        name: 'A',
        type: 'generic/rgb-pixel',
        order: 'GRB',
        gamma: 2,
        layout,
        patch: { output, universe: 0, address: 1 },
      },
      { name: 'B', type: 'generic/rgbw-pixel', gamma: 1, layout, patch: { output, universe: 0, address: 7 } },
    ],
  });
  const values = [64, 255, 0, 0, 0, 16, 10, 20, 250, 30, 0, 0, 0, 0];
  const channels = values.map((value, index) => ({ channel: index + 1, value }));
  await engine.call('set_channel_overrides', { output, universe: 0, channels });

  const { socket, frames } = await client();
  socket.preview({ view: 'rig' });
  // 255 × √(64 / 255) is 128, and white adds to each colour.
  const colors = [255, 128, 0, 255, 0, 0, 64, 255, 40, 50, 255, 255, 0, 0, 0, 255];
  await until(() => expect([...frames.at(-1).pixels.slice(0, 16)]).toEqual(colors));
  const { width, height, dots } = frames.at(-1).leds;
  const inPixels = [...dots].map((value) => Math.round((value * 200) / 65_535));
  expect([width, height, ...inPixels.slice(0, 6)]).toEqual([200, 100, 50, 50, 10, 150, 50, 10]);

  socket.preview({ width: 200 });
  await until(() => expect(frames.at(-1)).toMatchObject({ width: 200, height: 100, leds: undefined }));
});

test('requiring a key closes the sockets that have none', async () => {
  const closing = once((await plainClient()).socket, 'close');
  await engine.call('update_settings', { requireKey: true });
  expect((await closing)[0]).toBe(4401);
});
