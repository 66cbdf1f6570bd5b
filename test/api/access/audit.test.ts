import { appendFileSync, readFileSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { AuditFiles } from '../../../api/access/audit-files.ts';
import { AuditLog } from '../../../api/access/audit-log.ts';
import { audited } from '../../../api/access/audited-call.ts';
import { newSecret } from '../../../api/access/secrets.ts';
import { Refusal } from '../../../engine/refusal.ts';
import { temporaryFolder } from '../../support/engine.ts';

let folder, log, inner, warn;
beforeEach(() => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  [folder, inner, warn] = [temporaryFolder(), vi.fn(async () => ({})), vi.fn()];
  log = new AuditLog(new AuditFiles(folder, { fileBytes: 5000, files: 3 }), warn);
});
afterEach(() => {
  vi.useRealTimers();
  rmSync(folder, { recursive: true });
});

const call = (operation, input, { name = 'desk', ...options } = {}) =>
  audited(inner, log)(operation, input, { caller: { surface: 'cli', name }, ...options });
const read = (input = {}) => log.read({ offset: 0, limit: 1000, ...input });
const entries = async () => (await read()).items.reverse();
const file = () => join(folder, 'audit/audit.jsonl');

test('holds writes and refusals of rights, and no reads, dry runs or mistakes', async () => {
  await call('list_cues', {});
  await call('delete_cue', { number: 1 }, { dryRun: true });
  await call('go_cue', { number: 2 });
  for (const code of ['NOT_FOUND', 'SHOW_RUNNING']) {
    inner.mockRejectedValueOnce(new Refusal(code, '', ''));
    await expect(call('go_cue', { number: 3 }, { name: 'agent' })).rejects.toMatchObject({ code });
  }
  await call('delete_cue', { number: 4 });
  const common = { time: expect.stringMatching(/^\d{4}-.*Z$/), surface: 'cli', name: 'desk' };
  // Straight from the file, as a set-up write is there before its reply.
  expect(
    readFileSync(file(), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).toEqual([
    { ...common, operation: 'go_cue', input: { number: 2 } },
    { ...common, name: 'agent', operation: 'go_cue', input: { number: 3 }, refused: 'SHOW_RUNNING' },
    { ...common, operation: 'delete_cue', input: { number: 4 } },
  ]);
});

test('keeps the last value and a count for each fader of each caller, second by second', async () => {
  for (let step = 1; step <= 500; step++) {
    await call('set_globals', { dimmer: step / 1000 });
    await call('set_globals', { hue: step / 10 });
    await call('set_globals', { dimmer: step / 500 }, { name: 'tablet' });
  }
  for (const blackout of [true, false]) await call('set_globals', { blackout });
  for (const number of [1, 2]) await call('go_cue', { number });
  vi.advanceTimersByTime(1000);
  await call('go_cue', { number: 2 });
  expect((await entries()).map(({ name, input, count }) => [name, input, count])).toEqual([
    ['desk', { dimmer: 0.5 }, 500],
    ['desk', { hue: 50 }, 500],
    ['tablet', { dimmer: 1 }, 500],
    ...[{ blackout: true }, { blackout: false }, { number: 1 }, { number: 2 }, { number: 2 }].map((input) => [
      'desk',
      input,
      undefined,
    ]),
  ]);
});

test('bounds a flood of controls that all differ, and loses none from the count', async () => {
  for (let number = 1; number <= 2000; number++) await call('go_cue', { number });
  const all = await entries();
  expect(all).toHaveLength(21);
  expect(all.at(-1)).toMatchObject({ input: { number: 2000 }, count: 1980 });
});

test('holds no secret and no big input', async () => {
  const secret = newSecret('a');
  const words = [`${'x'.repeat(80)} ${secret}`, 'rtmp://me:hunter2@127.0.0.1/live'];
  await call('record_cue', { words, [secret]: 1, streamKey: 'hunter2', base64: btoa('hunter2') });
  expect(readFileSync(file(), 'utf8')).not.toMatch(/ledloom_|hunter2|aHVudGVy/);

  const step = {
    operation: 'create_shader',
    input: { source: 'y'.repeat(1000), points: Array(1000).fill([0, 0]) },
  };
  await call('batch', { operations: Array(5000).fill(step) });
  const last = (await entries()).at(-1);
  expect(last.writes).toEqual({ create_shader: 5000 });
  expect(JSON.stringify(last).length).toBeLessThan(2500);
});

test('rotates, and pages and searches across its files', async () => {
  for (let number = 1; number <= 200; number++)
    await call('delete_cue', { number }, { name: number % 2 ? 'odd' : 'even' });
  expect(readdirSync(join(folder, 'audit')).sort()).toEqual([
    'audit.1.jsonl',
    'audit.2.jsonl',
    'audit.jsonl',
  ]);
  const { items, page } = await read({ search: 'ODD delete', offset: 5, limit: 35 });
  expect(items.map(({ input }) => input.number)).toEqual(
    Array.from({ length: 35 }, (_, index) => 189 - 2 * index),
  );
  expect(page.total).toBeLessThan(75);
  const all = await read();
  for (const offset of [0, 30, 80]) {
    const some = await read({ offset, limit: 5 });
    expect([some.items, some.page.total]).toEqual([all.items.slice(offset, offset + 5), all.items.length]);
  }
  appendFileSync(file(), '{"time":"20');
  expect((await entries()).at(-1).input).toEqual({ number: 200 });
});

test('warns when it cannot be written, and lets the write through', async () => {
  writeFileSync(join(folder, 'audit'), '');
  await call('delete_cue', { number: 1 });
  expect(warn.mock.lastCall[0]).toContain('audit log could not be written');
});
