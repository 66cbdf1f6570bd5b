// Preloaded into the engine and its threads. It counts the GL objects that they hold, into its file.
import { writeFileSync } from 'node:fs';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';
import koffi from 'koffi';

const REPORT_MS = 100;
const file = new URL(import.meta.url).searchParams.get('file')!;
if (isMainThread) setEnvironmentData(file, new Int32Array(new SharedArrayBuffer(4)));
const count = getEnvironmentData(file) as Int32Array;
if (isMainThread)
  setInterval(() => writeFileSync(file, String(count[0]).padEnd(12), { flag: 'r+' }), REPORT_MS).unref();

function counting(name: unknown, call: (...input: unknown[]) => unknown) {
  const [, verb, plural] = /^gl(Gen|Create|Delete)[A-Z]\w+?(s?)$/.exec(String(name)) ?? [];
  if (!verb) return call;
  return (...input: unknown[]) => {
    Atomics.add(count, 0, (verb === 'Delete' ? -1 : 1) * (plural ? Number(input[0]) : 1));
    return call(...input);
  };
}

koffi.load = new Proxy(koffi.load, {
  apply(load, self, path) {
    const library = Reflect.apply(load, self, path) as { func: (...input: unknown[]) => () => unknown };
    const func = (...signature: unknown[]) => counting(signature[0], library.func(...signature));
    return Object.create(library, { func: { value: func } }) as unknown;
  },
});
