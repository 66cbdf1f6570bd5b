import { type ChildProcess, spawn } from 'node:child_process';

const SCRIPT = "trap '' INT HUP TERM; while read -r line; do ids=$line; done; kill -9 $ids";

const running = new Set<number>();
let reaper: ChildProcess | undefined;

/**
 * A child that waits for a silent network, or hangs in a driver, would outlive an engine that is killed. So a
 * shell is kept told of this thread's children, and ends them when its input closes. Windows does that by itself.
 */
export function endWithEngine(child: ChildProcess): void {
  const { pid } = child;
  if (pid === undefined || process.platform === 'win32') return;
  running.add(pid);
  tellReaper();
  child.on('exit', () => running.delete(pid) && tellReaper());
}

function tellReaper(): void {
  const { stdin } = (reaper ??= startReaper());
  stdin?.write(`${[...running].join(' ')}\n`);
  if (running.size > 0) return;
  stdin?.end();
  reaper = undefined;
}

function startReaper(): ChildProcess {
  const shell = spawn('/bin/sh', ['-c', SCRIPT], { stdio: ['pipe', 'ignore', 'ignore'] });
  // The children are still ended in the ordinary way without it.
  for (const part of [shell, shell.stdin]) part?.on('error', () => undefined);
  return shell;
}
