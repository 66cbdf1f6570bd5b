import { type ChildProcess, fork, type ForkOptions } from 'node:child_process';
import { Worker, type WorkerOptions } from 'node:worker_threads';
import { packagePath } from '../../engine/package.ts';

/**
 * Threads inherit Node's options, such as `--import`. But one that inherits `--input-type` refuses to load a file,
 * and a list of the others would be refused if it held one of V8's, so then they get none.
 */
export const THREAD_OPTIONS = process.execArgv.some((option) => /^--input[-_]type/.test(option))
  ? { execArgv: [] }
  : {};

/** `entry` is the built file of a program that rolldown.config.js lists. */
export function startThread(entry: string, options?: WorkerOptions): Worker {
  return new Worker(packagePath(entry), { ...THREAD_OPTIONS, ...options });
}

/** It gets none of Node's options, with which it would take a debugger's port or run the host's `--eval`. */
export function startChild(entry: string, parameters: string[], options?: ForkOptions): ChildProcess {
  return fork(packagePath(entry), parameters, {
    execArgv: [],
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    ...options,
  });
}
