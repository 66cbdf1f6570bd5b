import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { NO_ROUTE_HEADER, VERSION_HEADER } from '../../api/contract/headers.ts';
import { type Engine, startEngine } from '../support/engine.ts';
import { type Agent, connectAgent, mcpIn } from '../support/mcp.ts';

let engine: Engine;
let agent: Agent;
const generic = (operation, input = {}, options = {}) =>
  ['call_api_operation', { operation, input, ...options }] as const;

beforeAll(async () => {
  engine = await startEngine({ args: ['--mcp-port', '0'] });
  agent = await connectAgent({ url: (await mcpIn(engine)).url });
});
afterAll(async () => {
  await agent.close();
  await engine.close();
});

test('troubleshoot finds why the wall is dark in the real state', async () => {
  const causes = async () =>
    (await agent.call('troubleshoot', { symptom: 'the wall is dark' })).causes.join();
  await agent.call('set_globals', { blackout: true });
  expect(await causes()).toMatch(/Blackout is on.*No source.*no output.*no fixtures/);
  await agent.call('set_globals', { blackout: false });
  await agent.call('activate_content', { path: '/sources/plasma' });
  await agent.call('create_dmx_output', { name: 'Truss', protocol: 'artnet' });
  await agent.picture({ spanSeconds: 0 });
  expect(await causes()).toMatch(/^There are no fixtures.*"Truss" sends nothing/);
  await engine.call('set_globals', { speed: 0 });
  expect((await agent.call('troubleshoot', { symptom: 'it is frozen' })).causes).toEqual([
    expect.stringContaining('speed is 0'),
  ]);
  expect((await agent.call('troubleshoot', { code: 'patch_conflict' })).codes.PATCH_CONFLICT).toContain(
    'list_fixtures',
  );
});

test('troubleshoot counts layers as a picture, and lets no crowd of fixtures hide an output', async () => {
  const layout = { kind: 'points', points: [[0, 0]] };
  const fixtures = Array.from({ length: 30 }, (_, i) => ({
    name: `Spare ${i}`,
    type: 'generic/rgb-pixel',
    layout,
  }));
  await engine.call('record_cue', { number: 900, contents: { layers: [{ path: '/sources/plasma' }] } });
  await engine.call('create_fixtures', { fixtures });
  await engine.call('create_dmx_output', { name: 'Floor', protocol: 'artnet' });
  await engine.call('go_cue', { number: 900 });
  const causes = (await agent.call('troubleshoot', { symptom: 'dark' })).causes.join();
  expect(causes).toMatch(/"Floor" sends nothing.*"Spare 0" is not patched/);
  expect(causes).not.toContain('No source');
  for (let step = 0; step < 3; step++) await engine.call('undo');
});

test("errors carry the engine's code, hint and fields", async () => {
  const { code, detail, hint, errors } = await engine.refusal('set_globals', { dimer: 1 });
  expect(await agent.refusal('set_globals', { dimer: 1 })).toMatchObject({ code, detail, hint, errors });
  expect((await agent.refusal(...generic('record_cues'))).hint).toContain('record_cue');
  expect((await agent.refusal('set_bpm', { bpm: 90, dryRun: 'yes' })).code).toBe('VALIDATION_FAILED');
  expect((await agent.refusal('get_preview_image', { waitSeconds: 16 })).code).toBe('VALIDATION_FAILED');
});

test('dryRun and ifMatch reach the engine', async () => {
  const { etag } = await agent.reply('get_canvas');
  expect(await agent.reply('update_canvas', { fps: 30, dryRun: true })).toMatchObject({
    dryRun: true,
    data: { fps: 30 },
  });
  await agent.call('update_canvas', { width: 64, height: 32, ifMatch: etag });
  expect((await agent.refusal('update_canvas', { fps: 20, ifMatch: etag })).code).toBe('PRECONDITION_FAILED');
  expect((await engine.call('get_canvas')).fps).toBe(44);
});

test.each([
  ['its tool', (id, confirm) => ['delete_palette', { id, confirm }]],
  ['the generic call', (id, confirm) => generic('delete_palette', { id }, { confirm })],
  [
    'a batch',
    (id, confirm) => ['batch', { operations: [{ operation: 'delete_palette', input: { id } }], confirm }],
  ],
  [
    'a generic batch',
    (id, confirm) =>
      generic('batch', { operations: [{ operation: 'delete_palette', input: { id } }] }, { confirm }),
  ],
])('a delete through %s only shows what would go until it is confirmed', async (_way, request) => {
  const { id } = await engine.call('create_palette', { name: 'Doomed', colors: ['red', 'blue'] });
  expect(JSON.stringify(await agent.reply(...request(id, undefined)))).toMatch(/confirm: true.*Doomed/);
  expect((await engine.send('get_palette', { id })).status).toBe(200);
  await agent.call(...request(id, true));
  expect((await engine.send('get_palette', { id })).status).toBe(404);
});

test('lists page, and what is still too long is cut where it can be taken up again', async () => {
  const layout = { kind: 'grid', columns: 2, rows: 2 };
  const fixtures = Array.from({ length: 400 }, (_, index) => ({
    name: `Fächer ${index}`,
    type: 'generic/rgb-pixel',
    layout,
  }));
  expect(await agent.reply('create_fixtures', { fixtures })).toMatchObject({
    truncated: true,
    note: expect.stringContaining('not cut'),
  });
  expect((await agent.call('list_fixtures')).page).toEqual({
    offset: 0,
    limit: 25,
    total: 400,
    returned: 25,
  });

  const { truncated, note, data } = await agent.reply('list_fixtures', { offset: 7, limit: 400 });
  expect([truncated, data.page.returned]).toEqual([true, data.items.length]);
  const offset = Number(/offset: (\d+)/.exec(note)![1]);
  expect(data.items.at(-1).name).toBe(`Fächer ${offset - 1}`);

  const source = `/*{}*/ // ${'ü'.repeat(40_000)}\nvoid main() { gl_FragColor = vec4(1.0); }`;
  const { path } = await agent.call('create_shader', { name: 'long', source });
  expect(await agent.reply('get_shader', { path, includeSource: true })).toMatchObject({
    truncated: true,
    data: { path },
  });
});

test('the generic tools find, describe and run what has no tool', async () => {
  expect((await agent.call('search_api_operations', { query: 'tap the tempo' })).items[0].name).toBe(
    'tap_tempo',
  );
  const describe = (input) => agent.call('describe_api_operation', { operation: 'nudge_tempo', ...input });
  expect(Object.keys(await describe({}))).toEqual(expect.arrayContaining(['request', 'responses', 'errors']));
  const request = await describe({ part: 'request' });
  expect([request.request.input.required, request.responses]).toEqual([['beats'], undefined]);
  expect((await describe({ status: 412 })).errors.codes.map(({ code }) => code)).toEqual([
    'PRECONDITION_FAILED',
  ]);
  expect((await agent.call(...generic('nudge_tempo', { beats: 0.1 }))).bpm).toBe(120);
  expect(
    (await agent.picture({ operation: 'get_preview_image', input: { settle: false } }, 'call_api_operation'))
      .width,
  ).toBe(512);
});

test("a preview waits past the engine's 3 s, and says so if that is not enough", async () => {
  await agent.call('activate_palette', { id: 'fire', fadeSeconds: 3.3 });
  expect((await agent.picture({ waitSeconds: 15, spanSeconds: 0 })).text).toContain('settling: false');
  await agent.call('activate_content', { path: '/sources/plasma', fadeSeconds: 600 });
  expect((await agent.picture({ waitSeconds: 3 })).text).toMatch(
    /settling: true\ntransitionRemainingSeconds: 5\d\d/,
  );
  expect((await agent.picture({ settle: false })).text).toContain('settling: true');
});

test('feedback goes to a file in the data folder', async () => {
  const { file } = await agent.call('send_feedback', { message: 'Two\nlines' });
  expect(file.startsWith(engine.data)).toBe(true);
  expect(JSON.parse(readFileSync(file, 'utf8')).message).toBe('Two\nlines');
});

test('read-only mode holds through every way of calling', async () => {
  await using reader = await connectAgent({ version: 1, args: ['--url', engine.url, '--read-only'] });
  expect((await reader.call('get_status')).readOnly).toBe(true);
  expect(await reader.promptNames()).toEqual([]);
  const batch = { operations: [{ operation: 'set_bpm', input: { bpm: 60 } }] };
  for (const request of [
    ['set_bpm', { bpm: 60 }],
    ['batch', batch],
    generic('set_bpm', { bpm: 60 }),
    generic('batch', batch),
  ]) {
    expect((await reader.refusal(...request)).code).toBe('FORBIDDEN');
  }
  expect((await reader.call(...generic('get_live_state'))).tempo.bpm).toBe(120);
});

describe('with something else at the address', () => {
  test('each kind of failure has its code', async () => {
    let headers = {};
    const other = createServer((_request, response) => response.writeHead(404, headers).end('{}')).listen(
      0,
      '127.0.0.1',
    );
    await once(other, 'listening');
    await using lost = await connectAgent({
      version: 1,
      args: ['--url', `http://127.0.0.1:${other.address().port}`],
    });
    expect((await lost.refusal('list_cues')).code).toBe('NOT_LEDLOOM');
    headers = { [VERSION_HEADER]: '0.0.1', [NO_ROUTE_HEADER]: 'true' };
    expect((await lost.refusal('list_cues')).code).toBe('ENDPOINT_NOT_AVAILABLE');
    other.close().closeAllConnections();
    expect((await lost.refusal('list_cues')).code).toBe('ENGINE_UNREACHABLE');
    expect(await lost.call('get_status')).toMatchObject({
      reachable: false,
      problem: { code: 'ENGINE_UNREACHABLE' },
    });
    expect((await lost.call('troubleshoot', { symptom: 'dark' })).causes[0]).toContain('ledloom serve');
    expect(await lost.toolNames()).toContain('go_cue');
  });
});
