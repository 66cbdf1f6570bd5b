import { expect, test } from 'vitest';
import { Desk } from '../../support/desk.ts';

const create = (desk, fields) => desk.call('create_dmx_output', { name: 'Out', ...fields });

test('a preset fills in what is left out', async () => {
  const desk = new Desk();
  expect(await create(desk, { preset: 'wled' })).toEqual({
    id: 'id1',
    name: 'Out',
    protocol: 'ddp',
    sync: false,
  });
  expect((await create(desk, { preset: 'alphapix' })).pacing).toEqual({ packets: 20, gapSeconds: 0.002 });
  const pacing = { packets: 5, gapSeconds: 0.001 };
  expect(await create(desk, { preset: 'alphapix', pacing })).toMatchObject({ protocol: 'sacn', pacing });
});

test('every listed preset makes the output that it describes', async () => {
  const desk = new Desk();
  const { items } = await desk.call('list_dmx_output_presets');
  expect(items.length).toBeGreaterThan(5);
  for (const { id, settings } of items) expect(await create(desk, { preset: id })).toMatchObject(settings);
});

test.each([
  [{}, 'protocol'],
  [{ preset: 'wled', protocol: 'artnet' }, 'protocol'],
  [{ protocol: 'sacn', delivery: 'multicast' }, 'interface'],
  [{ protocol: 'artnet', delivery: 'broadcast' }, 'interface'],
  [{ protocol: 'artnet', host: '127.0.0.1', answerPolls: true }, 'interface'],
  [{ protocol: 'artnet', delivery: 'multicast', interface: 'lo' }, 'delivery'],
  [{ protocol: 'ddp', delivery: 'broadcast', interface: 'lo' }, 'delivery'],
  [{ protocol: 'sacn', delivery: 'multicast', interface: 'lo', host: '127.0.0.1' }, 'host'],
  [{ protocol: 'artnet', delivery: 'broadcast', host: '127.0.0.1' }, 'host'],
  [{ protocol: 'sacn', host: '239.255.0.1' }, 'host'],
  [{ protocol: 'sacn', interface: 'lo', answerPolls: true }, 'answerPolls'],
])('%j is refused for its %s', async (fields, path) => {
  const { errors } = await new Desk().refusal('create_dmx_output', { name: 'Out', ...fields });
  expect(errors).toMatchObject([{ path }]);
});

test('turning to multicast drops the host, and back to unicast sends nowhere', async () => {
  const desk = new Desk();
  const { id } = await create(desk, { protocol: 'sacn', host: '127.0.0.1', interface: 'lo' });
  expect(await desk.call('update_dmx_output', { id, delivery: 'multicast' })).not.toHaveProperty('host');
  expect((await desk.refusal('update_dmx_output', { id, interface: null })).errors).toMatchObject([
    { path: 'interface' },
  ]);
  const cleared = await desk.call('update_dmx_output', { id, delivery: null, interface: null });
  expect(cleared).toEqual({ id, name: 'Out', protocol: 'sacn', sync: false });
});

const MULTICAST = { protocol: 'sacn', delivery: 'multicast' };
const UNICAST = { protocol: 'sacn', host: '127.0.0.1' };

test.each([
  [{ ...MULTICAST, interface: 'eth1' }, { ...MULTICAST, interface: 'eth1' }, 'multicast:5568 on eth1'],
  [{ ...MULTICAST, interface: 'eth1' }, { ...MULTICAST, interface: 'eth2' }, undefined],
  [{ ...MULTICAST, interface: 'eth1' }, { ...UNICAST, interface: 'eth1' }, undefined],
  [{ ...UNICAST, interface: 'eth1' }, { ...UNICAST, interface: 'eth2' }, undefined],
  [{ ...UNICAST, interface: 'eth1' }, UNICAST, '127.0.0.1:5568'],
  [UNICAST, { ...UNICAST, interface: 'eth1' }, '127.0.0.1:5568'],
])('one universe from both %j and %j meets at %s', async (first, second, place) => {
  const desk = new Desk();
  const layout = { kind: 'grid', columns: 1, rows: 1 };
  const fixtures = [await create(desk, first), await create(desk, second)].map(({ id }, index) => ({
    name: id,
    type: 'generic/rgb-pixel',
    layout,
    patch: { output: id, universe: 1, address: 1 + 3 * index },
  }));
  const patching = desk.call('create_fixtures', { fixtures });
  if (place) await expect(patching).rejects.toThrow(`would both send universe 1 to ${place}`);
  else expect((await patching).fixtures).toHaveLength(2);
});
