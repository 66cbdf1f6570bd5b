import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { Levels } from '../../../../workers/output/merge/levels.ts';
import { mover, mergedRig, pixels } from './merged-rig.ts';

const sum = (values) => values.reduce((total, value) => total + value, 0);
const amps = (values) => (sum(values) / 255) * 0.02;
const budget = (rig, maxAmps, fields = { outputs: ['id1'] }) =>
  rig.call('create_power_budget', { name: 'Supply', maxAmps, ...fields });

test('summing and scaling by words agrees with doing it by bytes', async () => {
  const bytes = fc.oneof(
    fc.uint8Array({ minLength: 1200, maxLength: 1200 }),
    fc.constant(new Uint8Array(1200).fill(255)),
  );
  await fc.assert(
    fc.property(bytes, fc.nat(9), fc.nat(1190), fc.nat(255), (values, from, length, scale) => {
      const levels = new Levels(values.length);
      levels.bytes.set(values);
      expect(levels.sum(from, from + length)).toBe(sum([...values.subarray(from, from + length)]));
      levels.scale(from, from + length, scale);
      const inside = (at) => at >= from && at < from + length;
      expect(levels.bytes).toEqual(
        values.map((value, at) => (inside(at) ? Math.floor((value * scale) / 256) : value)),
      );
    }),
  );
});

test('a budget limits only above its current, and reports both estimates', () => {
  const rig = mergedRig([pixels('Strip', 100, 1)]);
  budget(rig, 3.1, { outputs: ['id1'], idleMilliampsPerLed: 1 });
  rig.canvas = 102;
  expect(rig.channels(1)).toEqual([102]);
  expect(rig.reading()).toEqual({ wantedAmps: 2.5, amps: 2.5, limiting: false, scale: 1 });
  rig.canvas = 255;
  expect(rig.channels(299, 301)).toEqual([127, 127, 0]);
  expect(rig.reading()).toEqual({ wantedAmps: 6.1, amps: 3.1, limiting: true, scale: 0.5 });
  rig.call('set_globals', { blackout: true });
  expect(rig.channels(1)).toEqual([0]);
  expect(rig.reading()).toMatchObject({ amps: 0.1, limiting: false });
});

test('while limiting, the dimmer dims over its whole travel, and leaves overrides alone', () => {
  const rig = mergedRig([pixels('Strip', 100, 1, { gamma: 2 })]);
  budget(rig, 1.5);
  rig.call('set_channel_overrides', { output: 'id1', universe: 0, channels: [{ channel: 1, value: 255 }] });
  const at = (dimmer) => {
    rig.call('set_globals', { dimmer });
    rig.canvas = Math.round(255 * dimmer ** 2);
    return rig.channels(1, 2);
  };
  for (const dimmer of [1, 0.75, 0.5, 0.25]) {
    const [overridden, dimmed] = at(dimmer);
    expect(Math.abs(overridden - 63.75)).toBeLessThan(2);
    expect(Math.abs(dimmed - 63.75 * dimmer ** 2)).toBeLessThan(1);
  }
  expect(at(0)).toEqual([255, 0]);
});

test('a supply of exactly the right size never limits', () => {
  const rig = mergedRig([pixels('Strip', 100, 1, { gamma: 2.2 })]);
  budget(rig, 6);
  rig.call('set_globals', { dimmer: 0.1 });
  rig.canvas = 2;
  expect(rig.channels(1)).toEqual([2]);
});

test('a supply limits only the light of what it feeds, and overlapping budgets both hold', () => {
  const rig = mergedRig([pixels('A', 10, 1, { tags: ['a'] }), pixels('B', 10, 31), mover('Spot', 61)]);
  rig.canvas = 255;
  budget(rig, 0.15, { tags: ['a'] });
  expect(rig.channels(30, 31)).toEqual([63, 255]);
  budget(rig, 0.4);
  const values = rig.channels(1, 72);
  const total = amps([...values.slice(0, 60), ...values.slice(67, 71)]);
  expect(total).toBeLessThanOrEqual(0.4);
  expect(total).toBeGreaterThan(0.39);
  expect([values[60], values[65], values[66]]).toEqual([128, 255, 255]);
});

test('budgets and caps hold for any mix of canvas, scenes, tests and overrides', async () => {
  const byte = fc.nat(255);
  const level = fc.double({ min: 0, max: 1, noNaN: true });
  await fc.assert(
    fc.property(
      byte,
      byte,
      level,
      level,
      fc.boolean(),
      fc.integer({ min: 1, max: 90 }),
      (canvas, value, dimmer, red, tests, centiamps) => {
        const rgbw = { type: 'generic/rgbw-pixel', maxBrightness: 0.4, gamma: 2.2 };
        const rig = mergedRig([pixels('A', 7, 2), pixels('B', 5, 23, rgbw)]);
        rig.canvas = Math.min(canvas, 102);
        budget(rig, centiamps / 100);
        rig.call('set_globals', { dimmer });
        rig.call('set_attributes', { fixture: 'A', attributes: { red } });
        rig.call('set_attributes', { fixture: 'B', attributes: { red, white: 1 } });
        if (tests) rig.call('set_test_pattern', { pattern: 'solid', brightness: 1, color: 'yellow' });
        const channels = [3, 24, 42].map((channel) => ({ channel, value }));
        rig.call('set_channel_overrides', { output: 'id1', universe: 0, channels });
        expect(amps(rig.channels(1, 512))).toBeLessThanOrEqual(centiamps / 100 + 1e-9);
        expect(Math.max(...rig.channels(23, 42))).toBeLessThanOrEqual(102);
        rig.call('set_globals', { blackout: true });
        expect(sum(rig.channels(1, 512))).toBe(0);
      },
    ),
  );
});

test('a budget that would protect nothing is refused', () => {
  const rig = mergedRig([pixels('Strip', 1, 1)]);
  expect(() => budget(rig, 1, {})).toThrow('would feed nothing');
  expect(() => budget(rig, 1, { outputs: ['typo'] })).toThrow('no DMX output with the id "typo"');
  expect(() => budget(rig, 1, { tags: ['typo'] })).toThrow('No fixture has the tag "typo"');
});

test('16-bit channels are limited as one number', () => {
  const rig = mergedRig([pixels('Fine', 1, 1, { mode: '16-bit' })]);
  rig.call('set_attributes', { fixture: 'Fine', attributes: { color: 'red' } });
  budget(rig, 0.005);
  expect(rig.channels(1, 4)).toEqual([0x3f, 0xff, 0, 0]);
});
