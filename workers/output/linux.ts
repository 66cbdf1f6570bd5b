import { getSystemErrorName } from 'node:util';
import koffi from 'koffi';
import { systemCall } from '../shared/system-call.ts';

export const AF_INET = 2;
export const SOCK_DGRAM = 2;
export const SOL_SOCKET = 1;
export const SOCKADDR_BYTES = 16;
const SCHED_OTHER = 0;
const SCHED_RR = 2;
const SCHED_RESET_ON_FORK = 0x40000000;

/** The structures written by hand in this folder are those of 64-bit, little-endian Linux. */
export const ON_LINUX = process.platform === 'linux' && ['x64', 'arm64'].includes(process.arch);

export const socket = systemCall('int socket(int, int, int)');
export const bind = systemCall('int bind(int, void *, uint32_t)');
export const getsockopt = systemCall('int getsockopt(int, int, int, void *, void *)');
const setScheduler = systemCall('int sched_setscheduler(int, int, void *)');
const setsockopt = systemCall('int setsockopt(int, int, int, void *, uint32_t)');

/** Negative if it fails, like the call itself. */
export function setOption(descriptor: number, level: number, option: number, value: number | Buffer): number {
  const bytes = typeof value === 'number' ? Int32Array.of(value) : value;
  return setsockopt(descriptor, level, option, bytes, bytes.byteLength);
}

/** A `struct sockaddr_in`. */
export function socketAddress(address: string, port: number): Buffer {
  const bytes = Buffer.alloc(SOCKADDR_BYTES);
  bytes.writeUInt16LE(AF_INET, 0);
  bytes.writeUInt16BE(port, 2);
  bytes.set(address.split('.').map(Number), 4);
  return bytes;
}

/** Why the last system call failed, as in EAGAIN. */
export function lastError(): string {
  return getSystemErrorName(-koffi.errno());
}

/**
 * Asks that this thread wake on time however busy the cores are, at the lowest real-time priority.
 * Without the right to, it stays as it is, and this gives false.
 */
export function requestRealTimePriority(): boolean {
  return setScheduler(0, SCHED_RR | SCHED_RESET_ON_FORK, Int32Array.of(1)) === 0;
}

export function leaveRealTimePriority(): void {
  setScheduler(0, SCHED_OTHER | SCHED_RESET_ON_FORK, Int32Array.of(0));
}
