import { hideIfSecret, withoutSecrets } from './secrets.ts';

const LONGEST_TEXT = 100;
const MOST_ITEMS = 20;
const DEEPEST = 6;
const CHARACTERS = 1500;

/** An input as the audit log keeps it: without secrets, and cut to about `CHARACTERS`, however large it is. */
export function auditedInput(input: unknown): unknown {
  let room = CHARACTERS;

  function text(whole: string): string {
    // Hidden before the cut, which could leave a secret's start unrecognised.
    const start = withoutSecrets(whole.slice(0, 2000)).slice(0, LONGEST_TEXT);
    room -= start.length;
    return whole.length > LONGEST_TEXT ? `${start}… (${whole.length} characters)` : start;
  }

  function shorten(value: unknown, depth: number): unknown {
    room -= 8;
    if (typeof value === 'string') return text(value);
    if (typeof value !== 'object' || value === null) return value;
    const keys = Array.isArray(value) ? undefined : Object.keys(value);
    const size = keys?.length ?? (value as unknown[]).length;
    const kept: [string, unknown][] = [];
    while (kept.length < Math.min(size, MOST_ITEMS) && room > 0 && depth < DEEPEST) {
      const key = keys?.[kept.length] ?? String(kept.length);
      const inner: unknown = Reflect.get(value, key);
      // The start of an upload could hide anything, and tells a reader nothing.
      const shown = key === 'base64' && typeof inner === 'string' ? `(${inner.length} characters)` : inner;
      kept.push([text(key), shorten(hideIfSecret(key, shown), depth + 1)]);
    }
    if (kept.length < size) kept.push(['…', `… ${size - kept.length} more`]);
    return keys ? Object.fromEntries(kept) : kept.map(([, item]) => item);
  }

  return shorten(input, 0);
}
