import { expect, test } from 'vitest';
import { FrameClock } from '../../../workers/output/frame-clock.ts';

test('a day of late ticks ends on time', () => {
  const clock = new FrameClock(100, 44);
  for (let frame = 0; frame < 44 * 86_400; frame++) clock.advance(clock.deadline + 0.003);
  expect(clock.deadline).toBe(86_500);
});

test('a stall is followed by the next deadline, not by a burst', () => {
  const clock = new FrameClock(100, 40);
  clock.advance(100.51);
  expect(clock.deadline).toBeCloseTo(100.525, 9);
});

test('a new rate starts from the deadline already given out', () => {
  const clock = new FrameClock(100, 40);
  clock.advance(100);
  clock.setRate(10);
  expect(clock.deadline).toBeCloseTo(100.025, 9);
  clock.advance(100.026);
  expect([clock.deadline, clock.period]).toEqual([expect.closeTo(100.125, 9), 0.1]);
});
