import { describe, expect, it } from 'vitest';
import { parameterOffset, STAGE_VALUE } from '../../../engine/graph/stage-values.ts';
import { Playback } from '../../../engine/playback/playback.ts';
import { effectShader, lookOf, planOfTakes, sourceShader } from '../../support/looks.ts';

const FRAME = 0.025;
const shader = sourceShader('', {
  SPEED_INPUT: 'speed',
  INPUTS: [
    { NAME: 'speed', TYPE: 'float', DEFAULT: 1, MAX: 9 },
    { NAME: 'mode', TYPE: 'long', MAX: 9 },
    { NAME: 'flash', TYPE: 'event' },
  ],
});
const look = lookOf(shader);
const withValues = (values) => [{ id: 1, look: lookOf({ shader, values }) }];

function start(takes, changes = {}) {
  const show = {
    time: 0,
    started: [],
    readiness: 'ready',
    plan: planOfTakes(takes, changes),
    playback: new Playback({
      readiness: () => show.readiness,
      onTakeStarted: (id, time) => show.started.push([id, Number(time.toFixed(6))]),
    }),
    run(seconds, frame = FRAME) {
      for (let i = Math.round(seconds / frame); i > 0; i--)
        show.playback.advance(show.plan, (show.time += frame), new Date());
    },
    value: (offset) => show.playback.target.stages[0].values[offset],
  };
  show.playback.advance(show.plan, 0, new Date());
  return show;
}

describe('a stage’s clock', () => {
  it('carries on from where it is when the master speed or the tempo changes', () => {
    const takes = [{ id: 1, look: lookOf({ shader, followBeat: true }) }];
    const show = start(takes);
    show.run(10);
    show.plan = planOfTakes(takes, { speed: 3, tempo: { bpm: 60, beat: 20, time: 10 } });
    show.run(2);
    expect(show.value(STAGE_VALUE.time)).toBeCloseTo(10 + 2 * 3 * 0.5);
    expect(show.value(STAGE_VALUE.beat)).toBeCloseTo(22);
  });

  it('starts afresh through a crossfade before 32 bits grow coarse, for 30 days', () => {
    const show = start([{ id: 1, look }]);
    for (let hour = 0; hour < 30 * 24; hour++) {
      show.run(3600, 60);
      expect(Math.max(show.value(STAGE_VALUE.time), show.value(STAGE_VALUE.beat))).toBeLessThan(17_000);
    }
    expect(show.started).toEqual([[1, 0]]);
  });

  it('survives an edit of the chain, which waits until it is compiled', () => {
    const show = start([{ id: 1, look }]);
    show.run(1);
    show.plan = planOfTakes([{ id: 1, look: lookOf(shader, [effectShader('')]) }]);
    show.readiness = 'compiling';
    show.run(1);
    expect([show.playback.target.stages.length, show.playback.settling]).toEqual([1, true]);
    show.readiness = 'ready';
    show.run(1);
    expect([show.playback.target.stages.length, show.playback.settling]).toEqual([2, false]);
    expect(show.value(STAGE_VALUE.time)).toBeCloseTo(3);
  });
});

describe('parameters', () => {
  it('glide if they are numbers, step if they are menus, and fire once if they are events', () => {
    const show = start(withValues({}));
    show.plan = planOfTakes(withValues({ speed: [7], mode: [3], flash: [1] }));
    const values = () => [0, 1, 2].map((index) => Number(show.value(parameterOffset(index)).toFixed(4)));
    show.run(FRAME);
    expect([...values(), show.playback.settling]).toEqual([2, 3, 1, true]);
    show.run(FRAME);
    expect(values()).toEqual([3, 3, 0]);
    show.run(0.125);
    expect([...values(), show.playback.settling]).toEqual([7, 3, 0, false]);
  });
});

describe('takes', () => {
  it('follow one another without drift and without a new plan, and do not count as settling while they wait', () => {
    const show = start([
      { id: 1, look },
      { id: 2, look, after: { amount: 1.01, unit: 'seconds' } },
      { id: 3, look, after: { amount: 1.01, unit: 'seconds' } },
      { id: 4, look, after: { amount: 3, unit: 'beats' }, quantize: 'bar' },
    ]);
    show.run(0.5);
    expect(show.playback.settling).toBe(false);
    show.run(9);
    expect(show.started).toEqual([
      [1, 0],
      [2, 1.01],
      [3, 2.02],
      [4, 4],
    ]);
  });

  it('count their wait from a resume', () => {
    const show = start([{ id: 1, look }]);
    show.run(5);
    show.plan = planOfTakes([
      { id: 1, look },
      { id: 2, look, after: { amount: 2, unit: 'seconds', since: 5 } },
    ]);
    show.run(5);
    expect(show.started.at(-1)).toEqual([2, 7]);
  });

  it('wait for the beat, and say how long that and their fade will take', () => {
    const show = start([{ id: 1, look }]);
    show.run(0.6);
    show.plan = planOfTakes([{ id: 2, look, quantize: 'beat', fade: { seconds: 2, curve: 'linear' } }]);
    show.run(0.1);
    expect(show.playback).toMatchObject({ settling: true, remainingSeconds: expect.closeTo(2.3) });
    show.run(1);
    expect(show.started.at(-1)).toEqual([2, 1]);
  });

  it('leave the old look showing, and the show going on, when theirs cannot be compiled', () => {
    const show = start([{ id: 1, look }]);
    const old = show.playback.target;
    show.plan = planOfTakes([{ id: 2, look }]);
    show.readiness = 'failed';
    show.run(1);
    expect([show.started.length, show.playback.settling]).toEqual([2, false]);
    expect(show.playback.target).toBe(old);
  });
});
