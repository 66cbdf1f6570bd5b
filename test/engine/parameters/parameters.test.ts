import { expect, test } from 'vitest';
import { parseShader } from '../../../engine/formats/isf/header.ts';
import { parameterOffset } from '../../../engine/graph/stage-values.ts';
import { Playback } from '../../../engine/playback/playback.ts';
import { changesOf, withChanges } from '../../../workers/shared/changes.ts';
import { Desk, isf } from '../../support/desk.ts';

async function deskWithLook() {
  const desk = new Desk();
  const veil = parseShader(isf([{ NAME: 'opacity', TYPE: 'float', MIN: 0, MAX: 5 }]));
  desk.state.library.set('/sources/veil', { shader: veil, builtIn: true });
  const contents = {
    source: { path: '/sources/every-type' },
    effects: [{ id: 'a/b', path: '/effects/gain' }],
    layers: [{ id: 'top', path: '/sources/veil' }],
  };
  await desk.call('record_cue', { number: 1, contents });
  await desk.call('go_cue', { number: 1 });
  return desk;
}

test('every listed address can be set to both ends of its range, and no other value moves', async () => {
  const desk = await deskWithLook();
  const list = async () => (await desk.call('list_parameters')).items;
  const addresses = (await list()).map(({ address }) => address);
  expect(addresses).toEqual(
    expect.arrayContaining([
      'source/centre/y',
      'source/tint/green',
      'source/constructor',
      'effect/a%2Fb/mix',
      'layer/top/opacity',
      'layer/top/parameters/opacity',
      'composition/radialSymmetry',
      'master/dimmer',
    ]),
  );
  for (const address of addresses.filter((each) => each !== 'source/flash')) {
    for (const level of [1, 0]) {
      const expected = (await list()).map((item) =>
        item.address === address ? { ...item, level, value: level ? item.max : item.min } : item,
      );
      await desk.call('set_parameter', { address, level });
      expect(await list()).toEqual(expected);
    }
  }
});

test('an effect answers to its name and position, in any letter case, and gives its stable address', async () => {
  const desk = await deskWithLook();
  for (const address of ['effect/gain/level', '/Effect/1/LEVEL', 'effect/a%2fb/level']) {
    expect(await desk.call('set_parameter', { address, level: 0.25 })).toMatchObject({
      address: 'effect/a%2Fb/level',
      value: 0.5,
    });
  }
  expect((await desk.call('set_parameter', { address: 'source/shape', level: 0.6 })).value).toBe(20);
  await desk.call('set_parameter', { address: 'source/flash', value: 1 });
  expect(desk.look.source.values.flash).toEqual([1]);
});

test.each([
  [{ address: 'source/levle', value: 1 }, /no number called "levle". It has level, count/],
  [{ address: 'effect/blur/mix', value: 1 }, /only the effect a\/b \(\/effects\/gain\)/],
  [{ address: 'sauce/level', value: 1 }, /begins with source, effect/],
  [{ address: 'group/Heads/pan', value: 1 }, /no fixture answers to the group "Heads"/],
  [{ address: 'source/level', value: 3 }, /a number from 0 to 2/],
  [{ address: 'source/count', value: 1.5 }, /whole number from 1 to 8/],
  [{ address: 'source/shape', value: 15 }, /one of 10, 20/],
  [{ address: 'source/level' }, /either value or level/],
])('%j is refused', async (input, message) => {
  expect((await (await deskWithLook()).refusal('set_parameter', input)).message).toMatch(message);
});

test('a moving control value sends the renderer neither the takes nor the names', async () => {
  const desk = await deskWithLook();
  await desk.call('set_control_value', { name: '__proto__', value: 0.1 });
  await desk.call('set_control_value', { name: 'Knob', value: 0.2 });
  const before = desk.plan;
  await desk.call('set_parameter', { address: 'control/knob', value: 0.9 });
  const { canvas: _, ...changes } = changesOf(before, desk.plan);
  expect(changes).toEqual({ controls: { values: [0.1, 0.9] } });
  expect(withChanges(before, changes).controls).toEqual({ names: ['__proto__', 'Knob'], values: [0.1, 0.9] });
});

test('a timeline glides in and out, and in between is followed exactly and counts as settled', async () => {
  const desk = await deskWithLook();
  const playback = new Playback({ readiness: () => 'ready', onTakeStarted: () => {} });
  const levelAt = (time, values) => {
    const timing = { clock: { position: 0, time: 0, running: false }, seconds: 1, loops: false };
    const tracks = Object.entries(values).map(([address, value]) => ({
      address,
      keys: Float64Array.of(0, value, 0),
    }));
    playback.advance({ ...desk.plan, timelines: [{ timing, tracks }] }, time, new Date(0));
    return playback.target.stages[0].values[parameterOffset(0)];
  };
  expect(levelAt(0, {})).toBe(1);
  expect(levelAt(0.075, { 'source/level': 0 })).toBeCloseTo(0.5);
  expect(levelAt(0.2, { 'source/level': 0.25 })).toBe(0.25);
  expect(levelAt(0.3, { 'source/level': 9, 'composition/hue': 90, 'master/dimmer': 0.5 })).toBe(2);
  expect([playback.settling, playback.target.composition.hue, playback.dimmer]).toEqual([false, 90, 0.5]);
  expect(levelAt(0.375, {})).toBeCloseTo(1.5);
});
