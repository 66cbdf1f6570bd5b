import { percentile } from '../statistics.ts';

const wrap = (cycles: number) => cycles - Math.round(cycles);

/**
 * Holds levels against a ramp from 0 to 255 that repeats every `period` seconds. Gives the time at which the ramp
 * that fits best begins, and how many seconds each level lies off it.
 */
export function fitRamp(samples: { time: number; level: number }[], period: number) {
  const phases = samples.map(({ time, level }) => (time % period) / period - level / 255);
  const mean = (part: (angle: number) => number) =>
    phases.reduce((sum, phase) => sum + part(2 * Math.PI * phase), 0);
  const rough = Math.atan2(mean(Math.sin), mean(Math.cos)) / (2 * Math.PI);
  const phase =
    rough +
    percentile(
      phases.map((each) => wrap(each - rough)),
      0.5,
    );
  return { start: phase * period, errors: phases.map((each) => Math.abs(wrap(each - phase)) * period) };
}

/** How far apart two ramps of one period begin. */
export function rampShift(a: { start: number }, b: { start: number }, period: number): number {
  return Math.abs(wrap((a.start - b.start) / period)) * period;
}
