import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test, vi } from 'vitest';
import { operations } from '../../api/contract/operations.ts';
import { decodePng, runCli, startEngine } from '../support/engine.ts';
import { showColor } from '../support/wall.ts';

let engine;
beforeAll(async () => void (engine = await startEngine()));
afterEach(() => vi.unstubAllEnvs());
afterAll(() => engine.close());

async function call(args, input = '') {
  const { child, ended } = runCli(['call', '--url', engine.url, ...args]);
  child.stdin.end(input);
  const result = await ended;
  return { ...result, json: result.stdout && JSON.parse(result.stdout) };
}

test('prints JSON, and its size and shape beside it', async () => {
  await call(['record_cue', '-'], '\ufeff{"number": 1.5, "name": "Größe"}\r\n');
  const { json, stdout, stderr } = await call(['list_cues']);
  expect(json.data.items).toMatchObject([{ number: 1.5, name: 'Größe' }]);
  expect(stderr).toMatch(
    new RegExp(`^${Buffer.byteLength(stdout)} bytes: {data: {items: \\[1 × {number, name.*etag}\n$`),
  );

  const dry = await call(['delete_cue', JSON.stringify({ number: 1.5, dryRun: true, ifMatch: json.etag })]);
  expect(dry.json.dryRun).toBe(true);
  await call(['update_cue', '{"number": 1.5, "name": "New"}', '--if-match', json.etag]);
  const stale = await call(['delete_cue', '{"number": 1.5}', '--if-match', json.etag]);
  expect([stale.code, stale.json.code]).toEqual([1, 'PRECONDITION_FAILED']);
});

test('saves pictures and data, and uploads a file', async () => {
  const [picture, show] = ['wall.png', 'tour.show'].map((name) => join(engine.data, name));
  await showColor(engine, '#2060c0');
  expect((await call(['get_preview_image', '--out', picture])).json.data).toMatchObject({
    file: picture,
    settling: false,
  });
  expect(decodePng(readFileSync(picture)).at(0, 0)).toEqual([0x20, 0x60, 0xc0]);
  await call(['export_show', '--out', show]);
  expect((await call(['import_show', '{"name": "Copy"}', '--file', show])).json.data).toMatchObject({
    name: 'Copy',
    cueCount: 2,
  });
});

test('takes its token from the environment', async () => {
  vi.stubEnv(
    'LEDLOOM_API_KEY',
    (await engine.call('create_token', { name: 'cron', scopes: ['read'] })).secret,
  );
  expect((await call(['get_access'])).json.data).toMatchObject({ name: 'cron', surface: 'cli' });
});

test.each([
  [['go-cue'], 'Did you mean go_cue?'],
  [['go_cue', '{number:1}'], 'not JSON'],
  [['go_cue', '[1]'], 'not an object'],
  [['undo', '{"dryRun": "yes"}'], 'dryRun'],
  [['get_preview_image'], '--out'],
  [['get_status', '--url', 'http://me:hunter2@127.0.0.1:1'], '--url'],
  [[], 'missing'],
])('exits 2 on %j', async (args, words) => {
  const { code, stdout, stderr } = await call(args);
  expect([code, stdout, stderr]).toEqual([2, '', expect.stringContaining(words)]);
  expect(stderr).toMatch(/^(?!.*hunter2).*\n$/);
});

test('exits 3 without an engine, and still lists, searches and explains', async () => {
  await engine.stop();
  expect(await call(['get_status'])).toMatchObject({ code: 3, json: { code: 'ENGINE_UNREACHABLE' } });
  expect((await call(['list'])).json).toHaveLength(operations.length);
  expect((await call(['search', 'Show', 'mode'])).json[0].name).toBe('set_show_mode');
  expect((await call(['help', 'go_cue'])).json).toMatchObject({
    route: 'POST /api/v1/live/cue',
    input: { required: ['number'] },
  });
});
