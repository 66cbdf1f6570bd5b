/** Remembers the last result for each `key`, for as long as the other arguments stay the same objects. */
export function memoize<Key extends object, Rest extends unknown[], Result>(
  compute: (key: Key, ...rest: Rest) => Result,
): (key: Key, ...rest: Rest) => Result {
  const known = new WeakMap<Key, { rest: Rest; result: Result }>();
  return (key, ...rest) => {
    const last = known.get(key);
    if (last?.rest.every((argument, i) => argument === rest[i])) return last.result;
    const result = compute(key, ...rest);
    known.set(key, { rest, result });
    return result;
  };
}
