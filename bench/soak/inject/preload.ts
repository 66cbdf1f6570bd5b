// Preloaded into the engine and its threads. It carries out the orders that inject.ts sends.
import { syncBuiltinESMExports } from 'node:module';
import { createServer } from 'node:net';
import threads, { type Worker, type WorkerOptions } from 'node:worker_threads';
import { systemCall } from '../../../workers/shared/system-call.ts';
import { type Order, socketOf } from './orders.ts';

const FLAG = 'injected fault';
const CODES = { crash: 1, hang: 2, loop: 3 };

function takeOrders(): void {
  const living = new Map<Worker, { name: string; flag: Int32Array }>();
  threads.Worker = class extends threads.Worker {
    constructor(file: string | URL, options?: WorkerOptions) {
      const flag = new Int32Array(new SharedArrayBuffer(4));
      threads.setEnvironmentData(FLAG, flag);
      super(file, options);
      living.set(this, { name: /dist\/workers\/(\w+)\/worker/.exec(String(file))?.[1] ?? 'pool', flag });
      this.once('exit', () => living.delete(this));
    }
  };
  syncBuiltinESMExports();

  function obey([fault, wanted]: Order): string {
    const target = [...living].findLast(([, { name }]) => name === wanted);
    if (!target) return `The engine has no ${wanted} thread.`;
    const [worker, { flag }] = target;
    if (fault === 'kill') void worker.terminate();
    else Atomics.store(flag, 0, CODES[fault]);
    return '';
  }

  createServer((socket) =>
    socket.once('data', (order) => socket.end(obey(JSON.parse(String(order)) as Order))),
  )
    .listen(socketOf(process.pid))
    .unref();
}

/** The render and output loops never read messages while they run, but both rest in `Atomics.wait`. */
function watchFlag(flag: Int32Array): void {
  Atomics.wait = new Proxy(Atomics.wait, {
    apply(wait, self, parameters) {
      const code = Atomics.load(flag, 0);
      if (code === CODES.crash) throw new Error('An injected fault.');
      if (code === CODES.hang) spinForGood();
      while (Atomics.load(flag, 0) === CODES.loop);
      return Reflect.apply(wait, self, parameters) as unknown;
    },
  });
}

function spinForGood(): void {
  const lock = new Int32Array(1);
  const take = systemCall('int pthread_spin_lock(void *)');
  systemCall('int pthread_spin_init(void *, int)')(lock, 0);
  take(lock);
  take(lock);
}

if (threads.isMainThread) takeOrders();
else watchFlag(threads.getEnvironmentData(FLAG) as Int32Array);
