import { expect, test } from 'vitest';
import { fixture, GRID, openRig, refusal } from '../../support/open-rig.ts';

test('the canvas changes field by field, within its area', () => {
  const call = openRig();
  expect(call('update_canvas', { width: 8192 })).toEqual({ width: 8192, height: 288, fps: 44 });
  expect(() => call('update_canvas', { height: 8192 })).toThrow(refusal('LIMIT_EXCEEDED'));
  expect(call('get_canvas').height).toBe(288);
});

test('a fixture is listed with its defaults, its size and where it ends', () => {
  expect(openRig()('list_fixtures').items).toEqual([
    {
      id: 'id2',
      name: 'Wall',
      type: 'generic/rgb-pixel',
      layout: { ...GRID, wiring: 'rows', start: 'top-left' },
      gamma: 2.2,
      mode: '8-bit',
      pixelCount: 2048,
      footprint: 6144,
      patch: { output: 'id1', universe: 0, address: 1 },
      lastChannel: { universe: 12, address: 24 },
    },
  ]);
});

test('lists leave out points, and filter by output', () => {
  const call = openRig();
  const layout = { kind: 'points', points: [[0.5, 0.25]] };
  call('create_fixtures', { fixtures: [fixture('Star', undefined, layout)] });
  expect(call('list_fixtures', { search: 'star' }).items[0].layout).toEqual({ kind: 'points' });
  expect(call('get_fixture', { id: 'id3' }).layout).toEqual(layout);
  expect(call('list_fixtures', { output: 'id1' }).items.map(({ name }) => name)).toEqual(['Wall']);
});

test('a bad patch is blamed on the field of the request', () => {
  const call = openRig();
  const bad = { output: 'id1', universe: 20, address: 600 };
  const fixtures = [fixture('Good'), fixture('Bad', bad)];
  expect(() => call('create_fixtures', { fixtures })).toThrow(
    refusal('VALIDATION_FAILED', 'fixtures.1.patch.address'),
  );
  expect(() => call('update_fixture', { id: 'id2', patch: bad })).toThrow(
    refusal('VALIDATION_FAILED', 'patch.address'),
  );
  expect(() => call('update_dmx_output', { id: 'id1', protocol: 'sacn' })).toThrow(
    refusal('VALIDATION_FAILED', 'protocol'),
  );
});

test('an edit that grows a fixture into its neighbour is refused', () => {
  const call = openRig();
  call('create_fixtures', { fixtures: [fixture('Next', { output: 'id1', universe: 12, address: 25 })] });
  const grow = () => call('update_fixture', { id: 'id2', type: 'generic/rgbw-pixel' });
  expect(grow).toThrow(refusal('PATCH_CONFLICT'));
  expect(call('update_fixture', { id: 'id3', patch: null })).not.toHaveProperty('patch');
  expect(grow().lastChannel).toEqual({ universe: 15, address: 512 });
});

test('null clears a field of an output, and what is left out stays', () => {
  const call = openRig();
  call('update_dmx_output', { id: 'id1', sync: true, port: 7000 });
  call('update_dmx_output', { id: 'id1', host: null });
  expect(call('get_dmx_output', { id: 'id1' })).toEqual({
    id: 'id1',
    name: 'Node',
    protocol: 'artnet',
    port: 7000,
    sync: true,
  });
});

test('only sACN has a priority', () => {
  const call = openRig();
  expect(() => call('update_dmx_output', { id: 'id1', priority: 0 })).toThrow(
    refusal('VALIDATION_FAILED', 'priority'),
  );
  const { id } = call('create_dmx_output', { name: 'Desk', protocol: 'sacn', priority: 150 });
  expect(call('update_dmx_output', { id, protocol: 'ddp' })).not.toHaveProperty('priority');
});

test('an output takes its fixtures’ addresses with it only when told to', () => {
  const call = openRig();
  expect(() => call('delete_dmx_output', { id: 'id1' })).toThrow('"Wall"');
  call('delete_dmx_output', { id: 'id1', unpatch: true });
  expect(call('list_dmx_outputs').items).toEqual([]);
  expect(call('get_fixture', { id: 'id2' })).not.toHaveProperty('patch');
  call('delete_fixture', { id: 'id2' });
  expect(() => call('get_fixture', { id: 'id2' })).toThrow(refusal('NOT_FOUND'));
});

test('health is listed by output', () => {
  expect(openRig()('get_dmx_output_health').items).toEqual([
    { id: 'id1', name: 'Node', state: 'sending', packetsSent: 7, framesSkipped: 0, errors: 0 },
  ]);
});
