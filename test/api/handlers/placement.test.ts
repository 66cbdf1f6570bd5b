import { expect, test } from 'vitest';
import { fixture, openRig, refusal } from '../../support/open-rig.ts';

const PAIR = { kind: 'grid', columns: 2, rows: 1 };

/** A canvas of 100 × 50 with the wall as id2, and two LEDs as id3. */
function openPair() {
  const call = openRig();
  call('update_canvas', { width: 100, height: 50 });
  call('create_fixtures', { fixtures: [fixture('Pair', undefined, PAIR)] });
  return call;
}

const floatsOf = ({ positions }) => [
  ...new Float32Array(Uint8Array.from(Buffer.from(positions, 'base64')).buffer),
];
const lastLeds = (placement) =>
  floatsOf(placement)
    .slice(-4)
    .map((value) => Math.round(value * 100) / 100);

test.each([
  undefined,
  { x: 0.2, y: 0.1, width: 0.5, height: 0.4, rotation: 30 },
  { x: 0.5, width: 0.5, rotation: -70, flipX: true },
  { height: 0.5, flipY: true },
])('a box puts the LEDs in the same place in the group region %j', async (region) => {
  const call = openPair();
  call('create_group', { name: 'Truss', fixtures: ['id3'], region });
  const box = { x: 10, y: 20, width: 40, height: 10, rotation: 90, flipX: true, flipY: false };
  call('place_fixtures', { fixtures: [{ id: 'id3', box }] });
  expect((await call('get_placement')).fixtures[1]).toEqual({
    id: 'id3',
    name: 'Pair',
    box,
    pixelCount: 2,
    patched: false,
  });
  // Flipped, the first LED is 10 right of the centre (30, 25); a quarter turn takes that below it.
  expect(lastLeds(await call('get_placement'))).toEqual([30, 35, 30, 15]);

  const { fixtures } = call('duplicate_fixtures', { fixtures: ['id3', 'id2'], offset: [5, 1] });
  expect(fixtures.map(({ name }) => name)).toEqual(['Pair 2', 'Wall 2']);
  expect(call('get_fixture', { id: fixtures[1].id }).patch).toBeUndefined();
  call('delete_fixture', { id: fixtures[1].id });
  expect(lastLeds(await call('get_placement'))).toEqual([35, 36, 35, 16]);
});

test('a box that no region can hold is refused', () => {
  const fixtures = [{ id: 'id3', box: { x: 1e6, y: 0, width: 1, height: 1 } }];
  expect(() => openPair()('place_fixtures', { fixtures })).toThrow(
    refusal('VALIDATION_FAILED', 'fixtures.0.box'),
  );
});

test('a very large rig gives a sample of its LEDs', async () => {
  const call = openPair();
  call('update_fixture', { id: 'id3', layout: { kind: 'grid', columns: 1000, rows: 300 } });
  const placement = await call('get_placement');
  expect(placement.every).toBe(2);
  expect(floatsOf(placement)).toHaveLength(2048 + 300_000);
});

test('a patch check names all who are in the way, and the next free address', () => {
  const call = openPair();
  const at = (universe, address, output = 'id1') => ({ output, universe, address });
  const check = (patch) => {
    const { clashes, free } = call('check_patch', { id: 'id3', ...patch });
    return [clashes.map(({ name }) => name), free];
  };
  // The wall ends at 12/24.
  call('create_fixtures', { fixtures: [fixture('Next', at(12, 27), PAIR)] });
  expect(check(at(12, 22))).toEqual([['Wall', 'Next'], at(12, 33)]);
  expect(check(at(12, 40))).toEqual([[], at(12, 40)]);
  call('update_fixture', { id: 'id3', patch: at(12, 40) });
  expect(check(at(12, 41))).toEqual([[], at(12, 41)]);

  const { id: _id, ...same } = call('get_dmx_output', { id: 'id1' });
  const twin = call('create_dmx_output', same).id;
  expect(check(at(12, 100, twin))).toEqual([['Wall', 'Next'], at(13, 1, twin)]);
});

test("an address without a universe lies in the protocol's first", () => {
  const call = openPair();
  const { id: output } = call('create_dmx_output', { name: 'Truss', protocol: 'sacn' });
  const { fixtures } = call('update_patch', { changes: [{ fixtures: ['id3'], output, address: 100 }] });
  expect(fixtures[0].patch).toEqual({ output, universe: 1, address: 100 });
});
