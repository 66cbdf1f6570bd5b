import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { newSecret } from '../../../api/access/secrets.ts';
import { Log } from '../../../api/monitor/log.ts';
import { Warnings } from '../../../api/warnings.ts';

let written, log;
beforeEach(() => {
  vi.useFakeTimers();
  written = [];
  log = new Log((entry) => written.push(entry));
});
afterEach(() => vi.useRealTimers());

test('it lists the newest first, from a level up', () => {
  for (const level of ['error', 'info', 'warning']) log.add(level, 'event', level);
  const messages = (level) => log.list(level).map(({ message }) => message);
  expect(messages('info')).toEqual(['warning', 'info', 'error']);
  expect(messages('warning')).toEqual(['warning', 'error']);
  expect(messages('error')).toEqual(['error']);
});

test('a flood is cut off and counted, hides no other level, and memory stays bounded', () => {
  for (let index = 0; index < 5000; index++) log.add('info', 'chatter', `${index}`);
  log.add('error', 'fault', 'It broke.');
  vi.advanceTimersByTime(60_000);
  expect(written.slice(199)).toMatchObject([
    { message: '199' },
    { message: 'It broke.' },
    { event: 'log_flooded', fields: { count: 4800 } },
  ]);
  for (let index = 0; index < 3000; index++) {
    log.add('info', 'steady', `${index}`);
    vi.advanceTimersByTime(1000);
  }
  expect(log.list('info')).toHaveLength(1000);
  expect(log.list('info')[0]).toMatchObject({ id: 3202, message: '2999' });
});

test('secrets reach neither the log nor the warnings, even where a long message is cut', () => {
  const secret = newSecret('desk');
  const warnings = new Warnings(log);
  warnings.as('event')(`${'x'.repeat(1984)} rtsp://a:hunter2@camera`);
  warnings.as('event')(`${secret} at srt://camera:9?passphrase=hunter2`);
  log.add('info', 'event', 'Opened', { url: 'rtsp://admin:hunter2@camera', streamKey: 'hunter2', port: 9 });
  expect(JSON.stringify([written, log.list('info'), warnings.list()])).not.toMatch(/hunt|ledloom_/);
  expect(written[2].fields).toEqual({ url: 'rtsp://[hidden]@camera', streamKey: '[hidden]', port: 9 });
});

test('a warning that keeps coming is logged once a minute, with its count', () => {
  const warnings = new Warnings(log);
  for (let second = 0; second < 100; second++) {
    warnings.as('worker_warning')('It fails.');
    vi.advanceTimersByTime(1000);
  }
  expect(written.map(({ fields }) => fields)).toEqual([{}, { times: 61 }]);
  expect(warnings.list()).toMatchObject([{ message: 'It fails.', count: 100 }]);
});
