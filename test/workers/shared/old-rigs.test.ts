import { constants, PerformanceObserver } from 'node:perf_hooks';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect, test } from 'vitest';
import { releaseOldRigs } from '../../../workers/shared/old-rigs.ts';

test('an old rig is freed beside a large heap, which is not stopped for it', async () => {
  const heap = Array.from({ length: 1_000_000 }, (_, index) => [index, { index }]);
  let [isFreed, forced] = [false, 0];
  const observer = new PerformanceObserver((list) => {
    for (const { detail } of list.getEntries())
      if (detail.flags & constants.NODE_PERFORMANCE_GC_FLAGS_FORCED) forced++;
  });
  observer.observe({ entryTypes: ['gc'] });
  const registry = new FinalizationRegistry(() => (isFreed = true));
  registry.register(new SharedArrayBuffer(8), undefined);
  await nextTurn();

  // A collection that making the heap has started would spare the rig.
  const edit = () => (releaseOldRigs(new SharedArrayBuffer(200e6)), isFreed);
  await expect.poll(edit, { interval: 500, timeout: 6000 }).toBe(true);
  observer.disconnect();
  expect([forced, heap.length]).toEqual([0, 1_000_000]);
});
