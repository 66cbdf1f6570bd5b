import { randomBytes } from 'node:crypto';
import type { WriteContext } from '../handlers/handler.ts';

/** Makes contexts that all give the same time, ids and random numbers, so that a write can be run again. */
export function repeatableContext(now: number): () => WriteContext {
  const ids: string[] = [];
  const numbers: number[] = [];
  return () => {
    let [id, number] = [0, 0];
    return {
      now,
      newId: () => (ids[id++] ??= randomBytes(6).toString('hex')),
      random: () => (numbers[number++] ??= Math.random()),
    };
  };
}
