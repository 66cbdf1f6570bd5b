import { getPriority, setPriority } from 'node:os';

/** Who gives way to whom when the processors are full. The output thread stays above them all. */
export const NICENESS = {
  render: 1,
  /** A decoder has frames in hand. */
  ffmpeg: 4,
  tasks: 6,
  video: 7,
  backstage: 8,
  /** So that its start takes no frame's time. */
  mcp: 8,
  offline: 19,
  /** A render thread that has hung. */
  abandoned: 19,
};

/** With the right to, these two go ahead of the main thread and of other programs. */
export const RAISED = { output: -10, render: -4 };

/** False without the right. */
export function raiseThreadPriority(niceness: number): boolean {
  if (process.platform !== 'linux') return false;
  try {
    setPriority(Math.min(getPriority(), niceness));
    return true;
  } catch {
    return false;
  }
}

/** Never raises one, which would need rights. By default the process is this one. */
export function lowerPriority(niceness: number, pid = 0): void {
  setPriority(pid, Math.max(getPriority(), niceness));
}

/** Only Linux gives threads priorities of their own; there, those that this thread starts inherit it. */
export function lowerThreadPriority(niceness: number): void {
  if (process.platform === 'linux') lowerPriority(niceness);
}
