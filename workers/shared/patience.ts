import { availableParallelism, loadavg } from 'node:os';

const MOST_PATIENCE = 4;

/** How many times longer to wait for work that has to share the processors. It is 1 unless they are overloaded. */
export function patience(): number {
  return Math.min(MOST_PATIENCE, Math.max(1, Math.floor(loadavg()[0]! / availableParallelism())));
}
