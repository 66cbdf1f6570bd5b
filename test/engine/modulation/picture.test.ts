import { describe, expect, test } from 'vitest';
import { AUDIO } from '../../../engine/audio/frame.ts';
import { parameterOffset } from '../../../engine/graph/stage-values.ts';
import { remember, travel } from '../../../engine/history/history.ts';
import { Playback } from '../../../engine/playback/playback.ts';
import { Desk } from '../../support/desk.ts';

const [LEVEL, COUNT, SHAPE, , FLASH] = [0, 1, 2, 3, 4].map(parameterOffset);
const FRAME = 1 / 50;

/** `source/level` runs from 0 to 2 and is set to 1. The look begins on a bar, and a beat is half a second. */
async function stage() {
  const desk = new Desk();
  await desk.call('activate_content', { path: '/sources/every-type' });
  const playback = new Playback({ readiness: () => 'ready', onTakeStarted: () => {} });
  const frame = () => playback.advance(structuredClone(desk.plan), desk.now, new Date(0));
  frame();
  return {
    desk,
    playback,
    modulate: (modulator, fields = {}) =>
      desk.call('modulate_parameter', { address: 'source/level', modulator, ...fields }),
    /** The value in each frame of the next `seconds`. */
    run: (seconds, offset = LEVEL) =>
      Array.from({ length: Math.round(seconds / FRAME) }, () => {
        desk.now = Math.round((desk.now + FRAME) * 1000) / 1000;
        frame();
        return Math.round(playback.target.stages[0].values[offset] * 1e4) / 1e4;
      }),
  };
}

const every = (step, values) => values.filter((_, i) => (i + 1) % step === 0);
const largestStep = (values) => Math.max(...values.slice(1).map((value, i) => Math.abs(value - values[i])));

describe('waves', () => {
  test.each([
    ['sine', [0.691, 1.809, 1.809, 0.691]],
    ['triangle', [0.8, 1.6, 1.6, 0.8]],
    ['ramp', [0.4, 0.8, 1.2, 1.6]],
    ['saw', [1.6, 1.2, 0.8, 0.4]],
    ['square', [2, 2, 0, 0]],
  ])('a %s sweeps the whole range in its period, and counts as settled', async (shape, expected) => {
    const { modulate, run, playback } = await stage();
    await modulate({ kind: 'lfo', shape, period: { seconds: 1 } });
    expect(every(10, run(0.8))).toEqual(expected);
    expect(playback.settling).toBe(false);
  });

  test.each([{ seconds: 28_800 }, { beats: 57_600 }])(
    'one of %o runs on when the look starts afresh',
    async (period) => {
      const { desk, modulate, run, playback } = await stage();
      await modulate({ kind: 'lfo', shape: 'ramp', period });
      const first = playback.target;
      for (let hour = 0; hour < 18; hour++) {
        desk.now += 3599;
        run(1);
      }
      expect(playback.target).not.toBe(first);
      expect(run(FRAME)).toEqual([0.5]);
    },
  );

  test('a change of period, unit, tempo or speed never jumps, and one in beats finds the beat again', async () => {
    const { desk, modulate, run } = await stage();
    const { id } = (await modulate({ kind: 'lfo', shape: 'triangle', period: { beats: 4 } })).modulator;
    const values = run(7.3);
    for (const period of [{ beats: 3 }, { seconds: 1.7 }, { beats: 2 }]) {
      await desk.call('update_modulator', { id, changes: { period } });
      await desk.call('set_globals', { speed: 'seconds' in period ? 1.2 : 1 });
      values.push(...run(1.9));
    }
    expect(run(1).at(-1)).toBe(0);
    await desk.call('set_bpm', { bpm: 100 });
    await modulate({ kind: 'lfo', shape: 'triangle', period: { seconds: 5 } });
    expect(largestStep(values)).toBeLessThan(0.125);
    expect(largestStep([0, ...run(1)])).toBeLessThan(0.02);
  });

  test('steps change on the beat, and can slide', async () => {
    const { modulate, run } = await stage();
    await modulate({ kind: 'steps', values: [0, 1, 0.25] }, { range: [0, 1] });
    expect(run(1.5).filter((_, i) => [23, 24, 48, 49, 74].includes(i))).toEqual([0, 1, 1, 0.25, 0]);
    await modulate({ kind: 'steps', values: [0, 1, 0.25], slide: 0.4 }, { range: [0, 1] });
    expect(every(5, run(0.5))).toEqual([0, 0, 0, 0.5, 1]);
  });

  test('noise roams smoothly, and is the same in every showing', async () => {
    const play = async () => {
      const { modulate, run } = await stage();
      await modulate({ kind: 'noise', id: 'wander', period: { seconds: 0.4 } });
      return run(8);
    };
    const values = await play();
    expect(Math.max(...values) - Math.min(...values)).toBeGreaterThan(1.4);
    expect(largestStep(values)).toBeLessThanOrEqual(0.15);
    expect(await play()).toEqual(values);
  });
});

describe('wires', () => {
  test('a depth adds to the value that is set, within the range', async () => {
    const { desk, modulate, run } = await stage();
    await modulate({ kind: 'lfo', shape: 'square', period: { seconds: 1 } }, { depth: 0.25, centered: true });
    expect([...new Set(run(1))]).toEqual([1.25, 0.75]);
    await desk.call('set_parameter', { address: 'source/level', value: 1.9 });
    expect([...new Set(run(1).slice(10))]).toEqual([2, 1.65]);
  });

  test('whole numbers and menus share a sweep evenly, and an event is pressed for one frame', async () => {
    const { desk, modulate, run } = await stage();
    const ramp = { kind: 'lfo', id: 'ramp', shape: 'ramp', period: { seconds: 0.24 }, phase: 0.01 };
    await modulate(ramp, { address: 'source/count', range: [6, 4] });
    await desk.call('modulate_parameter', { address: 'source/shape', from: 'ramp' });
    await desk.call('modulate_parameter', { address: 'source/flash', from: 'ramp' });
    expect(run(0.24, COUNT).join('')).toBe('666555544446');
    expect(run(0.24, SHAPE).filter((value) => value === 20)).toHaveLength(6);
    expect(run(0.24, FLASH).join('')).toBe('000001000000');
  });

  test('an onset plays an envelope, scaled by a smoothed control value', async () => {
    const { desk, playback, run } = await stage();
    await desk.call('set_control_value', { name: 'Amount', value: 0.5 });
    await desk.call('set_modulation', {
      modulators: [
        { id: 'out', kind: 'math', operation: 'multiply', a: 'punch', b: 'soft' },
        { id: 'punch', kind: 'envelope', gate: 'hit', decaySeconds: 0.08 },
        { id: 'soft', kind: 'smooth', input: 'knob', riseSeconds: 1 },
        { id: 'knob', kind: 'control', name: 'amount' },
        { id: 'hit', kind: 'audio', band: 'onset' },
      ],
      wires: [{ from: 'out', to: 'source/level' }],
    });
    const hit = () => [1, 0, 0, 0, 0].map((onset) => ((playback.audio[AUDIO.onset] = onset), run(FRAME)[0]));
    expect(run(0.1)).toEqual([0, 0, 0, 0, 0]);
    expect(hit()).toEqual([1, 0.75, 0.5, 0.25, 0]);
    await desk.call('set_control_value', { name: 'amount', value: 1 });
    run(0.98);
    expect(hit()[0]).toBeCloseTo(2 - Math.exp(-3), 3);
  });

  test('a wire takes another reach in place of the one it had', async () => {
    const { desk, modulate, run } = await stage();
    const { from, to } = (await modulate({ kind: 'steps', values: [0.25] })).wire;
    await desk.call('update_wire', { from, to, range: [2, 1] });
    expect(run(1).at(-1)).toBe(1.75);
    await desk.call('update_wire', { from, to });
    expect(run(1).at(-1)).toBe(0.5);
    await expect(desk.call('update_wire', { from, to, range: [0, 3] })).rejects.toThrow('from 0 to 2');
    await expect(desk.call('update_wire', { from, to: 'composition/hue' })).rejects.toThrow('No wire');
  });

  test('an envelope sustains while its gate is open', async () => {
    const { desk, modulate, run } = await stage();
    const times = { attackSeconds: 0.04, decaySeconds: 0.04, sustain: 0.5, releaseSeconds: 0.04 };
    const { id } = (await modulate({ kind: 'envelope', ...times })).modulator;
    expect(run(0.14)).toEqual([0, 1, 2, 1.5, 1, 1, 1]);
    await desk.call('update_modulator', { id, changes: { gate: 0 } });
    expect(run(0.06)).toEqual([0.5, 0, 0]);
  });
});

describe('editing', () => {
  const lfo = (id) => ({ id, kind: 'lfo' });
  const contents = {
    source: { path: '/sources/plain' },
    effects: [{ path: '/effects/gain' }],
    layers: [{ id: 'top', path: '/sources/plain', effects: [{ id: 'own', path: '/effects/gain' }] }],
    modulation: {
      modulators: [lfo('a'), lfo('b'), lfo('c'), { id: 'd', kind: 'smooth', input: 'c' }, lfo('spare')],
      wires: [
        { from: 'a', to: 'source/level' },
        { from: 'a', to: 'effect/gain/mix' },
        { from: 'b', to: 'layer/top/opacity' },
        { from: 'b', to: 'layer/top/level' },
        { from: 'd', to: 'effect/own/level' },
      ],
    },
  };
  const left = async (desk) => {
    const { modulators, wires } = await desk.call('get_modulation');
    return [modulators.map(({ id }) => id).join(' '), wires.map(({ to }) => to).join(' ')];
  };

  test('wires go with what they lead to, and take the modulators that served only them', async () => {
    const desk = new Desk();
    await desk.call('record_cue', { number: 1, contents });
    await desk.call('go_cue', { number: 1 });
    await desk.call('update_layer', { id: 'top', path: '/sources/every-type' });
    await desk.call('activate_content', { path: '/sources/every-type' });
    expect(await left(desk)).toEqual(['a b c d spare', 'effect/id2/mix layer/top/opacity effect/own/level']);
    await desk.call('remove_layer', { id: 'top' });
    expect(await left(desk)).toEqual(['a spare', 'effect/id2/mix']);
    await desk.call('remove_effect', { id: 'id2' });
    expect(await left(desk)).toEqual(['spare', '']);
    const cue = await desk.call('update_cue', { number: 1, contents: { layers: [] } });
    expect(cue.contents.modulation.wires).toHaveLength(2);
    await desk.call('go_cue', { number: 1 });
    await desk.call('remove_modulation', { address: 'effect/1/mix' });
    expect(await left(desk)).toEqual(['a spare', 'source/level']);
  });

  test('undo brings back the wires of a removed effect, and keeps a period tuned since', async () => {
    const desk = new Desk();
    await desk.call('record_cue', { number: 1, contents });
    await desk.call('go_cue', { number: 1 });
    const [before, wired] = [desk.state, await left(desk)];
    await desk.call('remove_effect', { id: 'own' });
    desk.state = remember(before, desk.state, 'remove_effect');
    await desk.call('update_modulator', { id: 'a', changes: { period: { beats: 7 } } });
    desk.state = travel(desk.state, 'undo').state;
    expect(await left(desk)).toEqual(wired);
    expect((await desk.call('get_modulation')).modulators[0].period).toEqual({ beats: 7 });
  });

  const reads = (id, input) => ({ id, kind: 'smooth', input });
  test.each([
    [[reads('x', 'a'), reads('a', 'b'), reads('b', 'a')], {}, /cycle: "a" reads "b" reads "a"$/],
    [[reads('a', 'a')], {}, /cycle: "a" reads "a"/],
    [[reads('a', 'lost')], {}, /"a" reads "lost", which no modulator/],
    [[lfo('a'), lfo('a')], {}, /the id a appears twice/],
    [[lfo('b')], {}, /wires.0.from: the wire comes from "a"/],
    [[lfo('a')], { to: 'source/size' }, /no number called "size"/],
    [[lfo('a')], { to: 'master/dimmer' }, /wires lead to addresses under/],
    [[lfo('a')], { range: [0, 3] }, /each end must be a number from 0 to 2/],
    [[lfo('a')], { range: [0, 1], depth: 1 }, /cannot go with range/],
    [[lfo('a')], { spread: 1 }, /is for a group or tag/],
  ])('%j with %j is refused', async (modulators, wire, message) => {
    const { desk } = await stage();
    const wires = [{ from: 'a', to: 'source/level', ...wire }];
    expect((await desk.refusal('set_modulation', { modulators, wires })).message).toMatch(message);
  });
});
