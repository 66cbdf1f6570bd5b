import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, test } from 'vitest';
import { Child } from '../../bench/child.ts';
import { checkSamePicture } from '../../bench/picture-check.ts';
import { treeUsage } from '../../bench/process-tree.ts';
import { intervalErrors, meanRate, percentile } from '../../bench/statistics.ts';
import { formatTable, judge } from '../../bench/table.ts';

test('the mean rate sees drift, and hardly one late frame', () => {
  const times = (rate) => Array.from({ length: 1000 }, (_, frame) => 5000 + frame / rate);
  expect(meanRate(times(43.99))).toBeCloseTo(43.99, 6);
  expect(meanRate(times(44).with(999, 5000 + 999 / 44 + 0.01))).toBeCloseTo(44, 3);
});

test('interval errors count early and late alike', () => {
  expect(intervalErrors([0, 10, 23, 30], 10)).toEqual([0, 3, 3]);
});

test('a percentile is one of the values', () => {
  const values = Array.from({ length: 200 }, (_, index) => 200 - index);
  expect([0.5, 0.99, 1].map((share) => percentile(values, share))).toEqual([100, 198, 200]);
});

test('pictures may differ by rounding and by nothing else', () => {
  const picture = Uint8Array.from({ length: 3000 }, (_, index) => (index * 7) % 250);
  const changed = (change) => () => checkSamePicture(change(picture), picture);
  expect(changed((levels) => levels.map((level) => level + 1))()).toBe(1);
  expect(changed((levels) => levels.map((level) => level * 0.95))).toThrow('different pictures');
  expect(changed((levels) => levels.slice().fill(0, 100, 125))).toThrow('different pictures');
  expect(changed((levels) => levels.subarray(0, 2490))).toThrow('different pictures');
  expect(() => checkSamePicture(new Uint8Array(3000), new Uint8Array(3000))).toThrow('blank');
});

test.each([
  [{ ledloom: 2, baseline: 50, target: { timesLess: 25 } }, true],
  [{ ledloom: 2, baseline: 49, target: { timesLess: 25 } }, false],
  [{ ledloom: 1, target: { under: 1 } }, false],
  [{ ledloom: 0, target: { atMost: 0 } }, true],
  [{ ledloom: NaN, target: { atMost: 1 } }, false],
  [{ ledloom: 0, target: { under: 1 }, lost: { ledloom: 1 } }, false],
])('%j meets its target: %s', (row, met) => {
  expect(judge({ lost: { ledloom: 0 }, ...row }).met).toBe(met);
});

test('the table shows both sides, the ratio and the verdict', () => {
  const row = { work: 'Wall', unit: 'ms', ledloom: 3, baseline: 10, target: { timesLess: 4 } };
  const line = formatTable([judge({ ...row, lost: { ledloom: 0, baseline: 2 } })]).split('\n')[2];
  expect(line.replace(/ +/g, ' ')).toBe(
    '| Wall | 3 ms | 10 ms | 3.33 × | 4 × less | MISSED | 0 (baseline 2) |',
  );
});

test.runIf(process.platform === 'linux')("a tree's usage includes its descendants", async () => {
  const work = `globalThis.held = Buffer.alloc(200e6, 1);
    while (process.cpuUsage().user < 300e3);
    console.log('ready');
    process.stdin.resume();`;
  // The shell only waits. Its child ends when the input that they share is closed.
  await using shell = new Child('sh', spawn('sh', ['-c', '"$0" -e "$1"; :', process.execPath, work]));
  await shell.whileAlive(once(shell.process.stdout, 'data'));
  const { cpuMs, residentMb } = treeUsage(shell.process.pid);
  shell.process.stdin.end();
  expect(cpuMs).toBeGreaterThanOrEqual(290);
  expect(residentMb).toBeGreaterThan(200);
  expect(residentMb).toBeLessThan(400);
});
