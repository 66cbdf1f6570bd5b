// Preloaded into the engine with `node --import`: each SIGUSR2 prints what its main thread has done since the last.
import { openSync, readSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

export interface MainThreadUse {
  /** The longest wait of a timer, which on a busy machine includes the wait for a core. */
  blockMs: number;
  /** The most CPU time between two turns of that timer. */
  blockCpuMs: number;
  cpuMs: number;
}

if (isMainThread) {
  const statistics = openSync('/proc/thread-self/schedstat', 'r');
  const text = Buffer.alloc(100);
  const cpuMs = () => parseInt(text.toString('latin1', 0, readSync(statistics, text, 0, 100, 0))) / 1e6;
  let use: MainThreadUse = { blockMs: 0, blockCpuMs: 0, cpuMs: 0 };
  let last = { ms: performance.now(), cpuMs: cpuMs() };
  const turn = () => {
    const at = { ms: performance.now(), cpuMs: cpuMs() };
    use.blockMs = Math.max(use.blockMs, at.ms - last.ms);
    use.blockCpuMs = Math.max(use.blockCpuMs, at.cpuMs - last.cpuMs);
    use.cpuMs += at.cpuMs - last.cpuMs;
    last = at;
  };
  setInterval(turn, 2).unref();
  process.on('SIGUSR2', () => {
    turn();
    console.log(JSON.stringify(use));
    use = { blockMs: 0, blockCpuMs: 0, cpuMs: 0 };
  });
}
