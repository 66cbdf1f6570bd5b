import { type ChildProcess, spawn } from 'node:child_process';

const SCRIPT = "trap '' INT HUP TERM; while read -r line; do ids=$line; done; kill -9 $ids";

const running = new Set<number>();
let reaper: ChildProcess | undefined;

/**
 * A child that waits for a silent network, or hangs in a driver, would outlive an engine that is killed. So a
 * shell is kept told of this thread's children, and ends them when its input closes. Windows does that by itself.
 */
export function endingWithEngine<Child extends ChildProcess>(start: () => Child): Child {
  if (process.platform === 'win32') return start();
  // First, since starting it takes long enough for the engine to be killed meanwhile.
  reaper ??= startReaper();
  try {
    const child = start();
    const { pid } = child;
    if (pid === undefined) return child;
    running.add(pid);
    return child.on('exit', () => running.delete(pid) && tellReaper());
  } finally {
    tellReaper();
  }
}

function tellReaper(): void {
  const { stdin } = reaper!;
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
