import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { ApiError, createClient } from '../../../api/client/client.ts';
import { decodePng, startEngine } from '../../support/engine.ts';
import { showColor } from '../../support/wall.ts';

let engine, client;
beforeAll(async () => {
  engine = await startEngine();
  client = createClient({ url: `${engine.url}/api/v1`, surface: 'console' });
});
afterAll(() => engine.close());

async function clientOf(handler, options = {}) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(createClient({ url: `http://127.0.0.1:${server.address().port}`, ...options }), {
    server,
  });
}
const codeOf = (call) =>
  call.then(
    () => 'done',
    (error) => (error instanceof ApiError ? error.code : error),
  );

test('spreads one input over path, query and body', async () => {
  const name = 'A/b?c#d %41 ü';
  const { data: show } = await client.call('export_show');
  await client.call('import_show', { name }, { upload: new TextEncoder().encode(JSON.stringify(show)) });
  const { data, etag } = await client.call('list_shows', { search: '#D', limit: 1, offset: undefined });
  expect(data.items).toEqual([{ name, open: false }]);
  expect(await client.call('delete_show', { name }, { dryRun: true })).toEqual({
    data: { name },
    dryRun: true,
    etag,
  });
  await client.call('delete_show', { name }, { ifMatch: etag });
  await expect(client.call('new_show', { name }, { ifMatch: etag })).rejects.toMatchObject({
    code: 'PRECONDITION_FAILED',
    status: 412,
  });
  expect((await client.call('get_access')).data.surface).toBe('console');
});

test('gives a picture with its fields', async () => {
  await showColor(engine, '#2060c0');
  const { png, settling } = (await client.call('get_preview_image', { width: 4 })).data;
  expect([decodePng(png).at(0, 0), settling]).toEqual([[0x20, 0x60, 0xc0], false]);
});

test('refuses what a URL would turn into another call', async () => {
  for (const name of [undefined, '', '..', null, {}, '\ud800']) {
    await expect(client.call('delete_show', { name })).rejects.toMatchObject({ errors: [{ path: 'name' }] });
  }
  expect(await codeOf(client.call('list_cues', { search: {} }))).toBe('VALIDATION_FAILED');
  const error = await createClient({ url: engine.url, token: 'hunter2\n!' })
    .call('get_status')
    .catch((thrown) => thrown);
  expect([error.code, error.message]).toEqual(['UNAUTHORIZED', expect.not.stringContaining('hunter2')]);
});

test('tells no engine, another server and an older engine apart', async () => {
  const stranger = await clientOf((_request, response) => response.end('{"data": {}}'));
  expect(await codeOf(stranger.call('get_status'))).toBe('NOT_LEDLOOM');
  stranger.server.close().closeAllConnections();
  expect(await codeOf(stranger.call('get_status'))).toBe('ENGINE_UNREACHABLE');

  const silent = await clientOf(() => {}, { timeoutMs: 50 });
  await expect(silent.call('undo')).rejects.toMatchObject({
    code: 'ENGINE_UNREACHABLE',
    hint: expect.stringContaining('may still'),
  });
  await expect(silent.call('undo', {}, { signal: AbortSignal.abort('enough') })).rejects.toBe('enough');

  const unknownRoute = await engine.request('GET', '/later');
  const older = await clientOf((_request, response) =>
    response.writeHead(404, Object.fromEntries(unknownRoute.headers)).end(unknownRoute.bytes),
  );
  expect(await codeOf(older.call('get_status'))).toBe('ENDPOINT_NOT_AVAILABLE');
  expect(await codeOf(client.call('go_cue', { number: 99 }))).toBe('NOT_FOUND');
});
