import { expect, test } from 'vitest';
import { mover, mergedRig, pixels } from './merged-rig.ts';

const litChannels = (values) => values.flatMap((value, index) => (value > 0 ? index + 1 : []));

test('a solid colour starts at a quarter, ignores the dimmer, lights a lamp without moving it, and times out', () => {
  const rig = mergedRig([pixels('Strip', 1, 1, { gamma: 2.2 }), mover('Spot', 4)]);
  rig.call('set_globals', { dimmer: 0 });
  rig.call('set_attributes', { fixture: 'Spot', attributes: { pan: 1, shutter: 0 } });
  rig.call('set_test_pattern', { pattern: 'solid' });
  expect(rig.channels(1, 4, 59)).toEqual([64, 64, 64, 255]);
  expect(rig.channels(9, 14)).toEqual([255, 255, 0, 0, 0, 64]);
  expect(rig.channels(1, 4, 1)).toEqual([0, 0, 0, 255]);
});

test('identify pulses a fixture or one pixel of it, and leaves the rest playing', () => {
  const rig = mergedRig([pixels('A', 2, 1), pixels('B', 1, 7)]);
  rig.canvas = 9;
  rig.call('set_test_pattern', { pattern: 'identify', fixture: 'A', color: 'red' });
  expect(rig.channels(1, 7)).toEqual([64, 0, 0, 64, 0, 0, 9]);
  rig.call('set_test_pattern', { pattern: 'identify', fixture: 'A', pixel: 2 });
  expect(rig.channels(1, 7, 0.6)).toEqual([0, 0, 0, 16, 16, 16, 9]);
  rig.call('set_test_pattern', { pattern: 'off' });
  expect(rig.channels(1)).toEqual([9]);
  expect(() => rig.call('set_test_pattern', { pattern: 'identify', fixture: 'A', pixel: 3 })).toThrow(
    'no pixel 3',
  );
});

test('a walk follows the wire across universes and fixtures, and goes round', () => {
  const rig = mergedRig([pixels('Long', 2, 508), pixels('First', 1, 1)]);
  rig.call('set_test_pattern', { pattern: 'walk', color: 'lime', pixelsPerSecond: 1, pixel: 2 });
  const steps = [0.5, 1, 1, 1].map((seconds) => litChannels(rig.channels(1, 1024, seconds)));
  expect(steps).toEqual([[509], [514], [2], [509]]);
});

test('the colour-order test counts out red, green, blue and white, and cycles on a single lamp', () => {
  const rig = mergedRig([
    pixels('Strip', 11, 1, { type: 'generic/rgbw-pixel', order: 'GRBW' }),
    pixels('Dot', 1, 45),
  ]);
  rig.call('set_test_pattern', { pattern: 'color-order' });
  expect(litChannels(rig.channels(1, 47))).toEqual([2, 5, 9, 15, 19, 23, 28, 32, 36, 40, 45]);
  expect([1, 1].map((seconds) => rig.channels(45, 47, seconds))).toEqual([
    [0, 64, 0],
    [0, 0, 64],
  ]);
});

test('each universe gets its own colour', () => {
  const rig = mergedRig([pixels('Strip', 342, 1)]);
  rig.call('set_test_pattern', { pattern: 'universes', output: 'id1' });
  expect(rig.channels(508, 515)).toEqual([64, 0, 0, 0, 0, 0, 64, 0]);
  expect(rig.channels(1025, 1031)).toEqual([0, 0, 64, 0, 0, 64, 0]);
});
