import { lazy, Suspense, useState } from 'react';
import { HISTORY_SECONDS } from '../../../api/contract/monitor.ts';
import { forOperators } from '../../link/advice.ts';
import { useRead } from '../../link/reads.ts';
import { Segmented } from '../../ui/button.tsx';
import { Panel, Problem } from '../../ui/layout.tsx';
import { Column, Columns } from '../parts/layout.tsx';
import { Line, List } from '../parts/list.tsx';
import { durationOf } from '../parts/words.ts';
import { EnginePanel, Troubles } from './engine.tsx';
import { Figures } from './figures.tsx';
import styles from './health.module.css';
import { Outputs } from './outputs.tsx';

const Plots = lazy(() => import('./plots.tsx'));
const SHORT_SECONDS = 60;
const SPANS = [SHORT_SECONDS, HISTORY_SECONDS].map((value) => ({ value, label: durationOf(value) }));

export function HealthPage() {
  const [seconds, setSeconds] = useState(SHORT_SECONDS);
  const timing = useRead(
    'get_frame_timing',
    { seconds },
    { everyMs: seconds === SHORT_SECONDS ? 1000 : 5000, keepLast: true },
  );
  const status = useRead('get_status', {}, { everyMs: 2000 }).data;
  if (!timing.data || !status) return <Problem error={timing.error} />;
  return (
    <Column>
      <Figures timing={timing.data} />
      <Troubles status={status} />
      <Columns>
        <Panel
          title="Timing"
          tools={<Segmented label="Time shown" value={seconds} options={SPANS} onChange={setSeconds} />}
        >
          <Suspense fallback={<div className={styles.loading} />}>
            <Plots timing={timing.data} spanSeconds={seconds} />
          </Suspense>
        </Panel>
        <Column>
          <EnginePanel status={status} />
          <Outputs />
          <Panel title="Warnings" flush>
            <List label="Warnings" items={status.warnings.toReversed()} empty="None since the start." short>
              {({ time, message, count }) => (
                <Line time={time} detail={count > 1 ? `${count} times` : undefined}>
                  {forOperators(message)}
                </Line>
              )}
            </List>
          </Panel>
        </Column>
      </Columns>
    </Column>
  );
}
