import { CalendarClock, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { MAX_ENTRIES } from '../../../engine/schedule/schema.ts';
import { forOperators } from '../../link/advice.ts';
import { useRead } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Switch } from '../../ui/fields.tsx';
import { Empty, Panel, Problem } from '../../ui/layout.tsx';
import { dotted } from '../../ui/words.ts';
import { useActionWords } from '../parts/actions.tsx';
import { Column, Columns } from '../parts/layout.tsx';
import { Item, List } from '../parts/list.tsx';
import { momentOf } from '../parts/words.ts';
import { EntryDialog } from './entry-dialog.tsx';
import { Place } from './place.tsx';
import { Runs } from './runs.tsx';
import { whenInWords } from './when.tsx';

export function SchedulePage() {
  const schedule = useRead(
    'get_schedule',
    { limit: MAX_ENTRIES },
    { also: ['show', 'tokens'], everyMs: 10_000 },
  );
  const inWords = useActionWords();
  const [editing, setEditing] = useState<{ id?: string }>();
  if (!schedule.data) return <Problem error={schedule.error} />;
  const { items, timeZone } = schedule.data;
  const empty = (
    <Empty icon={CalendarClock} title="Nothing is scheduled">
      <p>Add an entry to fire a cue at sunset, or to black out at night.</p>
    </Empty>
  );
  return (
    <Columns>
      <Panel
        title="Schedule"
        flush
        tools={
          <Button icon={Plus} tone="primary" onClick={() => setEditing({})}>
            New entry
          </Button>
        }
      >
        <List label="Entries" items={items} keyOf={({ id }) => id} empty={empty}>
          {({ id, name, enabled, when, actions, nextRun, warnings }) => (
            <Item
              name={name}
              details={[
                dotted(whenInWords(when), nextRun && `next ${momentOf(nextRun.time, timeZone)}`),
                actions.map(inWords).join(' → '),
              ]}
              troubles={warnings.map(forOperators)}
            >
              <Switch
                label={`Run ${name}`}
                bare
                checked={enabled}
                onChange={(enabled) => write('update_schedule_entry', { id, enabled })}
              />
              <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => setEditing({ id })} />
              <IconButton
                icon={Trash2}
                label={`Delete ${name}`}
                onClick={() => void act('delete_schedule_entry', { id })}
              />
            </Item>
          )}
        </List>
      </Panel>
      <Column>
        <Place schedule={schedule.data} />
        <Runs timeZone={timeZone} />
      </Column>
      {editing && <EntryDialog id={editing.id} schedule={schedule} onClose={() => setEditing(undefined)} />}
    </Columns>
  );
}
