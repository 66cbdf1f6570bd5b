import { useRef, useState } from 'react';
import { reportProblem } from './notices.ts';

/** Long enough for the engine's word of the change to arrive. */
const ECHO_MS = 250;

/**
 * Lets a control follow the hand at once. It sends one value at a time, skipping all but the newest, and then shows
 * the engine's value again. `send` may give a promise; a rejection becomes a notice.
 */
export function useHeld<Value>(
  value: Value,
  send: (value: Value) => unknown,
): [Value, (next: Value) => void] {
  const [held, setHeld] = useState<{ value: Value }>();
  const line = useRef({ busy: false, next: undefined as (() => unknown) | undefined, timer: 0 }).current;

  async function drain() {
    line.busy = true;
    for (let work = line.next; work; work = line.next) {
      line.next = undefined;
      try {
        await work();
      } catch (error) {
        reportProblem(error);
      }
    }
    line.busy = false;
    line.timer = setTimeout(() => setHeld(undefined), ECHO_MS);
  }

  function change(next: Value) {
    clearTimeout(line.timer);
    setHeld({ value: next });
    line.next = () => send(next);
    if (!line.busy) void drain();
  }
  return [held ? held.value : value, change];
}
