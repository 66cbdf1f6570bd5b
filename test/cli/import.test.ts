import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { runCli, startEngine, temporaryFolder } from '../support/engine.ts';
import { qxf, rgbPresets } from '../support/fixture-files.ts';

let engine;
const folder = temporaryFolder();
const run = (...args) => runCli(['import', '--url', engine.url, ...args]).ended;
const found = async (search) =>
  (await engine.call('search_fixture_types', { search })).items.map(({ id }) => id);

beforeAll(async () => {
  engine = await startEngine();
  mkdirSync(join(folder, 'big-light'));
  const glow = {
    name: 'Glow',
    availableChannels: { D: { capability: { type: 'Intensity' } } },
    modes: [{ name: 'A', channels: ['D'] }],
  };
  writeFileSync(join(folder, 'big-light', 'glow.json'), JSON.stringify(glow));
  writeFileSync(join(folder, 'par.qxf'), qxf(rgbPresets(), { model: 'PAR 64' }));
  writeFileSync(join(folder, 'cut.qxf'), '<FixtureDefinition>');
  writeFileSync(join(folder, 'notes.txt'), 'Bring tape');
});

afterAll(async () => {
  await engine.close();
  rmSync(folder, { recursive: true });
});

test('a folder is tried, imported, undone and redone, and is there after a restart', async () => {
  const tried = await run('--dry-run', folder);
  expect([tried.code, tried.stdout]).toEqual([
    0,
    expect.stringContaining('Fixture types: 2. Fixtures: 0. Unmapped: 2.'),
  ]);
  expect(await found('glow')).toEqual([]);

  const { unmapped } = JSON.parse((await run('--json', folder)).stdout);
  expect(unmapped.map(({ item }) => item.split('/').at(-1)).sort()).toEqual(['cut.qxf', 'notes.txt']);
  await engine.call('undo');
  expect(await found('glow')).toEqual([]);
  await engine.call('redo');

  await engine.stop('SIGKILL');
  engine = await startEngine({ data: engine.data });
  expect([await found('glow'), await found('PAR64')]).toEqual([['big-light/glow'], ['acme/par-64']]);
  const { modes } = await engine.call('get_fixture_type', { id: 'acme/par-64' });
  expect(modes[0].channels.map(({ attribute }) => attribute)).toEqual(['red', 'green', 'blue']);
});

test('a path that fails is named, and the others are still sent', async () => {
  const { code, stdout, stderr } = await run(
    join(folder, 'cut.qxf'),
    join(folder, 'gone'),
    join(folder, 'par.qxf'),
  );
  expect([code, stdout]).toEqual([1, expect.stringContaining('Fixture types: 1.')]);
  expect(stderr).toMatch(/cut\.qxf: This is not valid XML[^]*gone: ENOENT/);
});

test('the engine takes a name as a label, and never as a path', async () => {
  const { detail } = await engine.refusal('import_file', { name: join(folder, 'par.qxf') });
  expect(detail).toContain('missing or empty');
});

test("a JSON file that is posted as JSON is the file, unless it has the operation's fields", async () => {
  const map = [
    [0, 0],
    [1, 1],
    [2, 0],
  ];
  for (const body of [map, { map: [2, 1, 0] }, { text: JSON.stringify(map) }]) {
    const reply = await engine.request('POST', '/imports?name=map.json&dryRun=true', body);
    expect(reply.body.data.fixtures).toMatchObject([{ pixelCount: 3 }]);
  }
});
