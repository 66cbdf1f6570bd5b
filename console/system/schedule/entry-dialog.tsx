import type { OutputOf } from '../../../api/client/client.ts';
import type { Entry } from '../../../engine/schedule/schema.ts';
import { useDraft } from '../../link/drafts.ts';
import type { Read } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Disclosure } from '../../ui/disclosure.tsx';
import { Switch, TextInput } from '../../ui/fields.tsx';
import { Stack } from '../../ui/layout.tsx';
import { checkChosen } from '../parts/action-kinds.ts';
import { ActionList, FIRST_ACTION } from '../parts/actions.tsx';
import { EditDialog } from '../parts/edit-dialog.tsx';
import { DateFields, FIRST_TIME, TimeFields } from './when.tsx';

export type Schedule = OutputOf<'get_schedule'>;
type Edited = Pick<Entry, 'name' | 'when' | 'actions' | 'catchUp'>;

const BLANK: Edited = { name: '', when: { at: FIRST_TIME }, actions: [FIRST_ACTION], catchUp: true };

/** Without an `id` it makes a new entry. */
export function EntryDialog({
  id,
  schedule,
  onClose,
}: {
  id?: string;
  schedule: Read<Schedule>;
  onClose: () => void;
}) {
  const draft = useDraft(
    `schedule/${id}`,
    schedule,
    ({ items }) => {
      const entry = id ? items.find((each) => each.id === id) : BLANK;
      return entry && { name: entry.name, when: entry.when, actions: entry.actions, catchUp: entry.catchUp };
    },
    (entry, options) => {
      checkChosen(entry.actions);
      return id
        ? write('update_schedule_entry', { id, ...entry }, options)
        : write('create_schedule_entry', entry);
    },
  );
  return (
    <EditDialog title={id ? 'Edit entry' : 'New entry'} what="entry" draft={draft} onClose={onClose}>
      {({ name, when, actions, catchUp }, change) => (
        <>
          <TextInput label="Name" required value={name} onChange={(name) => change({ name })} />
          <TimeFields when={when} onChange={(when) => change({ when })} />
          <Stack>
            <h3>Actions</h3>
            <ActionList steps={actions} added={FIRST_ACTION} onChange={(actions) => change({ actions })} />
          </Stack>
          <Disclosure title="Dates and missed runs">
            <DateFields when={when} onChange={(when) => change({ when })} />
            <Switch
              label="Make up for a run that was missed"
              checked={catchUp}
              onChange={(catchUp) => change({ catchUp })}
            />
          </Disclosure>
        </>
      )}
    </EditDialog>
  );
}
