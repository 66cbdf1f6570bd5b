import { getPriority, setPriority } from 'node:os';
import { systemCall } from './system-call.ts';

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

/** By number, as older C libraries have no function for it. */
const SCHED_SETATTR: Partial<Record<NodeJS.Architecture, number>> = { x64: 314, arm64: 274 };
const SCHED_ATTR = { bytes: 48, niceAt: 16, runtimeAt: 24 };
const SHORT_SLICE_NANOSECONDS = 100_000;
const rawCall = systemCall('long syscall(long, long, void *, long)');

/**
 * From Linux 6.12, a thread that asks for short turns gets a busy core sooner when it wakes, and no larger share of
 * it. That needs no rights. Threads that this one starts inherit it, and older kernels ignore it.
 */
export function requestShortTurns(): void {
  const number = SCHED_SETATTR[process.arch];
  if (process.platform !== 'linux' || !number) return;
  const attributes = Buffer.alloc(SCHED_ATTR.bytes);
  attributes.writeUInt32LE(SCHED_ATTR.bytes);
  attributes.writeInt32LE(getPriority(), SCHED_ATTR.niceAt);
  attributes.writeUInt32LE(SHORT_SLICE_NANOSECONDS, SCHED_ATTR.runtimeAt);
  rawCall(number, 0, attributes, 0);
}
