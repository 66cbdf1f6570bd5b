import { getSystemErrorName } from 'node:util';
import koffi from 'koffi';

const SCHED_RR = 2;
const SCHED_RESET_ON_FORK = 0x40000000;

/** The structures written by hand in this folder are those of 64-bit, little-endian Linux. */
export const ON_LINUX = process.platform === 'linux' && ['x64', 'arm64'].includes(process.arch);

type SystemCall = (...parameters: (number | ArrayBufferView)[]) => number;

/** Looks among the process's own symbols, whichever C library they come from, at the first call. */
export function systemCall(prototype: string): SystemCall {
  let call: SystemCall | undefined;
  return (...parameters) => (call ??= koffi.load(null).func(prototype) as SystemCall)(...parameters);
}

/** Why the last system call failed, as in EAGAIN. */
export function lastError(): string {
  return getSystemErrorName(-koffi.errno());
}

/**
 * Asks that this thread wake on time however busy the cores are, at the lowest real-time priority.
 * Without the right to, it stays as it is.
 */
export function requestRealTimePriority(): void {
  systemCall('int sched_setscheduler(int, int, void *)')(0, SCHED_RR | SCHED_RESET_ON_FORK, Int32Array.of(1));
}
