import { memoize } from '../memoize.ts';
import { EASINGS, type Keyframe } from './schema.ts';

const NAMES = Object.keys(EASINGS);
const EASING_LIST: ((share: number) => number)[] = Object.values(EASINGS);
const [TIME, VALUE, EASING, WIDTH] = [0, 1, 2, 3];

/** One table, which reaches a worker as a plain copy however long it is. */
export const packKeyframes = memoize((keyframes: Keyframe[]) =>
  Float64Array.from(keyframes.flatMap(({ time, value, curve }) => [time, value, NAMES.indexOf(curve)])),
);

/** Before the first keyframe and after the last, their values hold. */
export function valueAt(keys: Float64Array, position: number): number {
  // Searched in place, as a callback would be allocated for every track in every frame.
  let low = 0;
  for (let high = keys.length / WIDTH; high - low > 1;) {
    const middle = (low + high) >> 1;
    if (keys[middle * WIDTH + TIME]! <= position) low = middle;
    else high = middle;
  }
  const from = low * WIDTH;
  const to = from + WIDTH;
  const start = keys[from + TIME]!;
  const value = keys[from + VALUE]!;
  if (to === keys.length || position <= start) return value;
  const share = EASING_LIST[keys[to + EASING]!]!((position - start) / (keys[to + TIME]! - start));
  return value + (keys[to + VALUE]! - value) * share;
}
