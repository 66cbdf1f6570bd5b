import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Pulse } from '../../../workers/shared/pulse.ts';
import { Backoff, URGENT } from '../../../workers/shared/backoff.ts';
import { FrameExchange } from '../../../workers/shared/frame-exchange.ts';

vi.mock('../../../workers/shared/patience.ts', () => ({ patience: () => 1 }));
beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test('a pulse may be slow, and counts as hung only once it is overdue', () => {
  const [pulse, onHang] = [new Pulse(), vi.fn()];
  pulse.watch(onHang);
  for (let frame = 0; frame < 10; frame++) {
    pulse.beat(2);
    vi.advanceTimersByTime(1900);
  }
  expect(onHang).not.toHaveBeenCalled();
  vi.advanceTimersByTime(200);
  expect(onHang).toHaveBeenCalledOnce();
  vi.advanceTimersByTime(60_000);
  expect(onHang).toHaveBeenCalledOnce();
});

test('time in which the watchdog itself stood still does not count', () => {
  const [pulse, onHang] = [new Pulse(), vi.fn()];
  pulse.watch(onHang);
  pulse.beat(2);
  vi.advanceTimersByTime(200);
  vi.setSystemTime(Date.now() + 3_600_000);
  const later = vi.spyOn(performance, 'now').mockReturnValue(performance.now() + 3_600_000);
  vi.advanceTimersByTime(200);
  later.mockRestore();
  expect(onHang).not.toHaveBeenCalled();
});

test('pauses double up to the longest, and start again after a steady run', () => {
  const backoff = new Backoff(URGENT);
  const pauseAfterRunOf = (seconds) => {
    vi.advanceTimersByTime(seconds * 1000);
    const pause = backoff.schedule(() => {});
    vi.advanceTimersToNextTimer();
    return pause;
  };
  expect([5, 0, 0, 0.5, 0, 0, 0, 1.5, 0].map(pauseAfterRunOf)).toEqual([0, 0.1, 0.2, 0.4, 0.8, 1, 1, 0, 0.1]);
});

test('renewed frame slots hold the last frame, and nothing that the old renderer writes later', () => {
  const memory = FrameExchange.allocate(5000);
  const old = new FrameExchange(memory);
  expect(new FrameExchange(FrameExchange.renew(memory)).take()).toBe(false);
  old.draft.fill(7);
  old.publish(0.5);
  old.take();
  const fresh = new FrameExchange(FrameExchange.renew(memory));
  new Uint8Array(memory).fill(9);
  expect([fresh.take(), fresh.dimmer, fresh.take()]).toEqual([true, 0.5, false]);
  expect(new Set(fresh.current.subarray(0, 5000 * 4))).toEqual(new Set([7]));
});
