import { expect, test, vi } from 'vitest';

test("a stall while a thread starts does not set its clock behind the others'", async () => {
  const read = performance.now.bind(performance);
  const system = process.hrtime.bigint.bind(process.hrtime);
  vi.spyOn(process.hrtime, 'bigint').mockImplementationOnce(() => {
    const before = system();
    for (const end = read() + 50; read() < end;);
    return before;
  });
  const { now } = await import('../../../workers/shared/clock.ts');
  const earlier = Number(system()) / 1e9;
  expect(now()).toBeGreaterThan(earlier - 0.001);
});
