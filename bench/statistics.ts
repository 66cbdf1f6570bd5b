/** The smallest value that `share` of the values do not exceed. */
export function percentile(values: number[], share: number): number {
  return values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? NaN;
}

/** Events a second, from a straight line through all their times, so that one late end does not tilt it. */
export function meanRate(times: number[]): number {
  const middle = (times.length - 1) / 2;
  let spread = 0;
  let lean = 0;
  for (const [index, time] of times.entries()) {
    spread += (index - middle) ** 2;
    lean += (index - middle) * (time - times[0]!);
  }
  return spread / lean;
}

export function intervalErrors(times: number[], interval: number): number[] {
  return times.slice(1).map((time, index) => Math.abs(time - times[index]! - interval));
}
