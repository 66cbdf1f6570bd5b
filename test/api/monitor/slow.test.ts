import { expect, test } from 'vitest';
import { whatIsSlow } from '../../../api/monitor/slow.ts';
import { SYMPTOMS } from '../../../mcp/tools/symptoms.ts';

/** Three seconds at 50 frames a second, which end at second 100. */
function slowWith({ repeated, render, output = 0.001, sent = 150, startedAt = 10 }) {
  const total = { sent, repeated, renderSeconds: { mean: render }, outputSeconds: { mean: output } };
  return whatIsSlow(
    { rig: { canvas: { fps: 50 } }, live: { deck: { take: { startedAt } } } },
    {
      now: () => 100.5,
      frameHistory: { recent: (seconds) => ({ total, buckets: Array(seconds) }) },
      renderer: { showing: '/sources/fog', progress: () => ({}) },
    },
  );
}

test('a heavy look is named with its cost and a rate that would hold, also by troubleshoot', () => {
  const slow = slowWith({ repeated: 90, render: 0.05 });
  expect(slow).toEqual({
    part: 'look',
    look: '/sources/fog',
    frameSeconds: 0.05,
    budgetSeconds: 0.02,
    newFramesPerSecond: 20,
    message: expect.stringMatching(
      /^The look \/sources\/fog takes 50.0 ms a frame, of the 20.0 ms.* fps to 20 /,
    ),
  });
  const stutter = SYMPTOMS.find(({ words }) => words.test('it stutters'));
  expect(stutter.check({ status: { slow }, outputs: [] }).filter(Boolean)).toEqual([slow.message]);
});

test('a look is not blamed for slow sending, a busy machine, a few late frames or the look before it', () => {
  expect(slowWith({ sent: 75, repeated: 0, render: 0.002, output: 0.03 }).part).toBe('output');
  expect(slowWith({ repeated: 30, render: 0.002 }).part).toBe('machine');
  expect(slowWith({ repeated: 5, render: 0.019 })).toBeNull();
  expect(slowWith({ repeated: 90, render: 0.05, startedAt: 99.5 })).toBeNull();
});
