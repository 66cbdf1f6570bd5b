import { useMemo } from 'react';
import type { OutputOf } from '../../../api/client/client.ts';
import { Plot, type Trace } from './plot.tsx';

const BUDGETS_SHOWN = 4;
const FRAME_TIME: Trace[] = [
  { label: 'Drawing', color: '--accent', draw: 'area' },
  { label: 'Slowest', color: '--muted' },
  { label: 'Sending', color: '--live' },
  { label: 'Budget', color: '--warn', draw: 'dashes' },
];
const JITTER: Trace[] = [
  { label: 'Mean', color: '--accent', draw: 'area' },
  { label: 'Worst', color: '--muted' },
];
const REPEATS: Trace[] = [{ label: 'Each second', color: '--danger', draw: 'bars' }];

type Timing = OutputOf<'get_frame_timing'>;

function columnsOf({ buckets, budgetSeconds }: Timing) {
  const times = buckets.map(({ time }) => Date.parse(time) / 1000);
  const ms = (kind: 'renderSeconds' | 'outputSeconds' | 'jitterSeconds', figure: 'mean' | 'max') =>
    buckets.map((bucket) => bucket[kind] && bucket[kind][figure] * 1000);
  const withTimes = (...values: (number | null)[][]): [number[], ...(number | null)[][]] => [
    times,
    ...values,
  ];
  return {
    frameTime: withTimes(
      ms('renderSeconds', 'mean'),
      ms('renderSeconds', 'max'),
      ms('outputSeconds', 'mean'),
      times.map(() => budgetSeconds * 1000),
    ),
    jitter: withTimes(ms('jitterSeconds', 'mean'), ms('jitterSeconds', 'max')),
    repeats: withTimes(buckets.map(({ repeated }) => repeated || null)),
  };
}

export default function Plots({ timing, spanSeconds }: { timing: Timing; spanSeconds: number }) {
  const { frameTime, jitter, repeats } = useMemo(() => columnsOf(timing), [timing]);
  const against = { spanSeconds, ceiling: BUDGETS_SHOWN * timing.budgetSeconds * 1000 };
  return (
    <>
      <Plot title="Frame time" unit=" ms" height={230} traces={FRAME_TIME} data={frameTime} {...against} />
      <Plot title="Jitter" unit=" ms" height={150} traces={JITTER} data={jitter} {...against} />
      <Plot
        title="Repeated frames"
        unit=""
        height={100}
        traces={REPEATS}
        data={repeats}
        spanSeconds={spanSeconds}
      />
    </>
  );
}
