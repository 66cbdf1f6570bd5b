import { expect, test } from 'vitest';
import { beatAt } from '../../../engine/tempo/beat-grid.ts';
import { nudge, resync, setBpm, tap } from '../../../engine/tempo/controls.ts';

const start = { grid: { bpm: 120, beat: 0, time: 0 }, taps: [] };
const tapped = (times) => times.reduce((tempo, time) => tap(tempo, time), start).grid;

test('a new bpm carries on from the same beat', () => {
  const { grid } = setBpm(start, 60, 10.25);
  expect([beatAt(grid, 10.25), beatAt(grid, 12.25)]).toEqual([20.5, 22.5]);
});

test('a nudge moves the beat, and a resync starts the nearest bar', () => {
  expect(beatAt(nudge(start, -0.25).grid, 1)).toBe(1.75);
  expect(resync(start, 3.3).grid).toEqual({ bpm: 120, beat: 8, time: 3.3 });
});

test('uneven taps give their mean, with a beat on the last', () => {
  const grid = tapped([10, 10.62, 11.19, 11.83, 12.4]);
  expect(grid.bpm).toBe(100);
  expect(beatAt(grid, 12.4) % 1).toBe(0);
});

test.each([
  ['one tap', [10], 120],
  ['a bounce', [10, 10.6, 10.62, 11.2], 100],
  ['a missed tap', [10, 10.6, 11.2, 12.4], 100],
  ['a pause', [10, 10.6, 20, 20.4], 150],
  ['a new pace', [10, 11, 12, 12.4, 12.8], 150],
  ['the slowest pace', [10, 13], 20],
])('taps with %s', (_case, times, bpm) => expect(tapped(times).bpm).toBe(bpm));
