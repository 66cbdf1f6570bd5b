import { expect, onTestFinished, test } from 'vitest';
import { FrameHistory } from '../../../api/monitor/frame-history.ts';
import { stallOf } from '../../../api/monitor/health.ts';
import { Signals } from '../../../workers/shared/signals.ts';

function setUp() {
  const signals = new Signals();
  const clock = { now: 100 };
  const history = new FrameHistory(signals.timing, () => clock.now);
  onTestFinished(() => history.close());
  // The workers have views of their own on the memory.
  return { clock, history, memory: signals.memory, timing: new Signals(signals.memory).timing };
}

test('frames fall into whole seconds, and a second without any is shown empty', () => {
  const { clock, history, timing } = setUp();
  for (let frame = 1; frame <= 200; frame++) timing.recordRender(100.5, 100.5 + frame / 10_000);
  timing.recordTick(100.1, 100.101, 100.103, false);
  timing.recordTick(100.2, 100.205, 100.209, true);
  timing.recordTick(102.1, 102.1, 102.106, true);
  timing.recordTick(103.1, 103.1, 103.2, true);
  clock.now = 103.5;

  const { buckets, total } = history.recent(60);
  expect(buckets).toMatchObject([
    {
      rendered: 200,
      sent: 2,
      repeated: 1,
      renderSeconds: { mean: 0.01005, p99: 0.0198, max: 0.02 },
      outputSeconds: { mean: 0.003, p99: 0.004, max: 0.004 },
      jitterSeconds: { mean: 0.003, p99: 0.005, max: 0.005 },
    },
    { rendered: 0, sent: 0, repeated: 0, renderSeconds: null, outputSeconds: null, jitterSeconds: null },
    { rendered: 0, sent: 1, repeated: 1 },
  ]);
  expect(Date.parse(buckets[2].time) - Date.parse(buckets[0].time)).toBe(2000);
  expect(total).toMatchObject({ sent: 3, repeated: 2, outputSeconds: { mean: 0.004, max: 0.006 } });
  expect(history.recent(1).total.sent).toBe(1);
});

test('each frame is counted once as the ring and its count wrap round, and old seconds are dropped', () => {
  const { clock, history, timing, memory } = setUp();
  new Int32Array(memory, 64, 1)[0] = 2 ** 31 - 5000;
  history.ages();
  for (; clock.now < 1100; clock.now++) {
    for (let frame = 0; frame < 10; frame++) timing.recordRender(clock.now, clock.now + 0.002);
    history.ages();
  }
  const { buckets, total } = history.recent(600);
  expect(buckets).toHaveLength(600);
  expect(total).toMatchObject({ rendered: 6000, renderSeconds: { mean: 0.002, max: 0.002 } });
  expect(history.buckets.size).toBeLessThan(605);
});

test('health names the part that has stopped, and is patient at a low rate', () => {
  const { clock, history, timing } = setUp();
  const stall = (fps = 44) => stallOf(history, fps)?.message;
  expect(stall()).toMatch(/first frame/);
  timing.recordRender(100, 100);
  timing.recordTick(100, 100, 100, false);
  clock.now = 101.9;
  expect(stall()).toBeUndefined();
  clock.now = 102.5;
  expect([stall(), stall(1)]).toEqual(['The output has sent no frame for 2 s.', undefined]);
  timing.recordTick(102.5, 102.5, 102.5, true);
  expect(stall()).toBe('The renderer has drawn no frame for 2 s.');
  timing.recordRender(102.5, 102.5);
  expect(stall()).toBeUndefined();
});
