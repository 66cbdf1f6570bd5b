import { Bench } from 'tinybench';

interface Options {
  /** A quarter as many go before, to warm up. */
  runs: number;
  /** Done after each run, and not timed. */
  between?: () => Promise<unknown>;
}

/** The mean CPU time of `work`, user and system, over all threads of this process. */
export async function cpuBackToBack(work: () => unknown, { runs, between }: Options) {
  const bench = new Bench({
    now() {
      const { user, system } = process.cpuUsage();
      return (user + system) / 1000;
    },
    time: 0,
    iterations: runs,
    warmupTime: 0,
    warmupIterations: Math.ceil(runs / 4),
    throws: true,
  });
  const afterEach = async () => void (await between?.());
  bench.add('work', () => Promise.resolve(work()), { async: true, afterEach });
  const { result } = (await bench.run())[0]!;
  if (result.state !== 'completed') throw new Error(`The measurement ended as ${result.state}.`);
  return { meanMs: result.latency.mean, marginPercent: result.latency.rme };
}
