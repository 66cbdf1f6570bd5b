// Preloaded into an engine: every render thread, a restarted one too, stands still while a file exists.
import { existsSync } from 'node:fs';
import process from 'node:process';

if (process.argv[1]?.endsWith('render/worker.js')) {
  const { wait } = Atomics;
  const never = new Int32Array(new SharedArrayBuffer(4));
  Atomics.wait = (...parameters) => {
    while (existsSync(process.env.HOLD_FILE)) wait(never, 0, 0, 20);
    return wait(...parameters);
  };
}
