// Preloaded into the engine with `node --import`: each SIGUSR2 keeps its main thread busy for half a second.
import { isMainThread } from 'node:worker_threads';

if (isMainThread) {
  process.on('SIGUSR2', () => {
    const end = performance.now() + 500;
    while (performance.now() < end);
  });
}
