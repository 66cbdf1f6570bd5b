import type { Action } from '../../../engine/schedule/schema.ts';
import { useRead } from '../../link/reads.ts';
import { Badge, Panel } from '../../ui/layout.tsx';
import { useActionWords } from '../parts/actions.tsx';
import { Line, List } from '../parts/list.tsx';

export function Runs({ timeZone }: { timeZone: string }) {
  const inWords = useActionWords();
  const next = useRead('list_schedule_runs', { count: 6 }, { everyMs: 2000 });
  const past = useRead('list_audit_log', { surface: 'schedule' }, { everyMs: 10_000 });
  return (
    <>
      <Panel title="Next runs" flush>
        <List label="Next runs" items={next.data?.runs} error={next.error} empty="Nothing is due." short>
          {({ time, name }) => (
            <Line time={time} zone={timeZone}>
              <p className="ellipsis">{name}</p>
            </Line>
          )}
        </List>
      </Panel>
      <Panel title="Past runs" flush>
        <List
          label="Past runs"
          items={past.data?.items}
          error={past.error}
          empty="Nothing has run yet."
          short
        >
          {({ time, operation, input, refused }) => (
            <Line time={time} zone={timeZone}>
              {refused && <Badge tone="danger">Refused</Badge>}{' '}
              {inWords({ operation, input: (input ?? {}) as Action['input'] })}
            </Line>
          )}
        </List>
      </Panel>
    </>
  );
}
