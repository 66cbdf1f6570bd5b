// Preloaded into the engine and its threads. SIGUSR2 shifts their clocks as its file says, and removes the file.
import { readFileSync, rmSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import os from 'node:os';
import { getEnvironmentData, isMainThread, setEnvironmentData } from 'node:worker_threads';

const [WALL, STEADY] = [0, 1];
const file = new URL(import.meta.url).searchParams.get('file')!;
if (isMainThread) setEnvironmentData(file, new Float64Array(new SharedArrayBuffer(16)));
const shiftMs = getEnvironmentData(file) as Float64Array;

if (isMainThread) {
  process.on('SIGUSR2', () => {
    shiftMs.set(JSON.parse(readFileSync(file, 'utf8')) as number[]);
    rmSync(file);
  });
}

const real = {
  date: Date.now,
  now: performance.now.bind(performance),
  nanoseconds: process.hrtime.bigint.bind(process.hrtime),
  uptime: os.uptime,
};
Date.now = () => real.date() + shiftMs[WALL]!;
globalThis.Date = new Proxy(Date, {
  construct: (target, parts: unknown[]) =>
    Reflect.construct(target, parts.length > 0 ? parts : [Date.now()]) as Date,
});
performance.now = () => real.now() + shiftMs[STEADY]!;
process.hrtime.bigint = () => real.nanoseconds() + BigInt(shiftMs[STEADY]!) * 1_000_000n;
os.uptime = () => real.uptime() + shiftMs[STEADY]! / 1000;
syncBuiltinESMExports();
