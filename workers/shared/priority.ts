import { getPriority, setPriority } from 'node:os';

/** Who gives way to whom when the processors are full. The output thread stays above them all. */
export const NICENESS = { render: 1, tasks: 6, video: 7, offline: 19 };

/** Only Linux gives threads priorities of their own; there, those that this thread starts inherit it. */
export function lowerThreadPriority(niceness: number): void {
  if (process.platform === 'linux') setPriority(Math.max(getPriority(), niceness));
}
