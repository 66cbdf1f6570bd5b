import { afterAll, beforeAll, expect, test } from 'vitest';
import { startEngine } from '../../support/engine.ts';
import { preset, qxf, qxfChannel, rgbPresets } from '../../support/fixture-files.ts';
import { startReceiver } from '../../support/udp-receiver.ts';
import { showColor } from '../../support/wall.ts';

let engine, receiver, output;

beforeAll(async () => {
  [engine, receiver] = await Promise.all([startEngine(), startReceiver()]);
  const { host, port } = receiver;
  output = (await engine.call('create_dmx_output', { name: 'Node', protocol: 'artnet', host, port })).id;
  await showColor(engine, 'magenta');
});

afterAll(() => Promise.all([engine.close(), receiver.close()]));

const hang = (name, type, universe, address) =>
  engine.call('create_fixtures', { fixtures: [{ name, type, patch: { output, universe, address } }] });

const sends = (universe, bytes) =>
  expect
    .poll(() => [...(receiver.universe(universe) ?? [])].slice(0, bytes.length), { timeout: 20_000 })
    .toEqual(bytes);

const modeOf = (name, ...attributes) => ({ name, channels: attributes.map((attribute) => ({ attribute })) });

test('an imported moving head lights in the colour of the canvas, and its dimmer follows the master', async () => {
  const dimmer = qxfChannel('Dimmer', 'Intensity', [
    [0, 200, 'Dimmer'],
    [201, 255, 'Strobe'],
  ]);
  const shutter = qxfChannel('Shutter', 'Shutter', [
    [0, 9, 'Closed'],
    [10, 20, 'Open'],
    [21, 255, 'Strobe'],
  ]);
  const text = qxf(preset('Pan', 'PositionPan') + dimmer + shutter + rgbPresets(), { model: 'Head' });
  const { fixtureTypes } = await engine.call('import_file', { name: 'head.qxf', text });
  expect(fixtureTypes).toMatchObject([{ id: 'acme/head', modes: [{ name: 'Main', footprint: 6 }] }]);

  await hang('Head', 'acme/head', 1, 1);
  await sends(1, [128, 200, 15, 255, 0, 255]);
  await engine.call('set_globals', { dimmer: 0 });
  await sends(1, [128, 0, 15]);
  await engine.call('set_globals', { dimmer: 1 });
});

test('a type in use changes on the wire, but never so as to break the rig', async () => {
  const id = 'acme/twin';
  await engine.call('create_fixture_type', {
    manufacturer: 'Acme',
    name: 'Twin',
    modes: [modeOf('A', 'red', 'green')],
  });
  await hang('Left', id, 2, 1);
  await hang('Right', id, 2, 3);
  await sends(2, [255, 0, 255, 0]);
  await engine.call('update_fixture_type', { id, modes: [modeOf('A', 'green', 'red')] });
  await sends(2, [0, 255, 0, 255]);

  const refused = (modes) => engine.refusal('update_fixture_type', { id, modes });
  expect(await refused([modeOf('A', 'red', 'green', 'blue')])).toMatchObject({
    code: 'PATCH_CONFLICT',
    detail: expect.stringMatching(/Left.*Right|Right.*Left/),
  });
  expect((await refused([modeOf('B', 'red'), modeOf('A', 'red')])).detail).toContain(
    'would lose the mode "A"',
  );
  expect((await engine.refusal('delete_fixture_type', { id })).detail).toContain('"Left", "Right"');
  expect((await engine.call('get_fixture_type', { id })).modes[0].channels).toHaveLength(2);

  await engine.call('undo');
  await sends(2, [255, 0, 255, 0]);
});

test('a built-in type is copied to be changed, and the copy can be deleted', async () => {
  const builtIn = await engine.call('get_fixture_type', { id: 'generic/rgb-tile' });
  expect((await engine.refusal('delete_fixture_type', { id: builtIn.id })).detail).toContain('built in');
  expect((await engine.refusal('create_fixture_type', builtIn)).code).toBe('CONFLICT');

  await engine.call('create_fixture_type', { ...builtIn, id: 'mine/tile' });
  const search = async () =>
    (await engine.call('search_fixture_types', { search: 'TILE', footprint: 75 })).items;
  expect(await search()).toMatchObject([
    { id: 'generic/rgb-tile', builtIn: true },
    { id: 'mine/tile', builtIn: false },
  ]);
  await engine.call('delete_fixture_type', { id: 'mine/tile' });
  expect(await search()).toHaveLength(1);
  expect((await engine.refusal('get_fixture_type', { id: 'mine/tile' })).code).toBe('NOT_FOUND');
});
