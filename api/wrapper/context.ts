import { randomBytes } from 'node:crypto';
import type { WriteContext } from '../handlers/handler.ts';
import type { Caller } from './caller.ts';

/** Makes contexts that all give the same time, ids and random numbers, so that a write can be run again. */
export function repeatableContext(now: number, caller: Caller): () => WriteContext {
  const date = new Date().toISOString();
  const ids: string[] = [];
  const numbers: number[] = [];
  return () => {
    let [id, number] = [0, 0];
    return {
      now,
      date,
      caller,
      newId: () => (ids[id++] ??= randomBytes(6).toString('hex')),
      random: () => (numbers[number++] ??= Math.random()),
    };
  };
}
