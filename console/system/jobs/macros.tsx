import { Play, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { macroStepSchema, type MacroStep } from '../../../engine/jobs/schema.ts';
import { useList } from '../../link/reads.ts';
import { act, write } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { TextInput } from '../../ui/fields.tsx';
import { Panel, Stack } from '../../ui/layout.tsx';
import { OptionalNumber } from '../../ui/optional-number.tsx';
import { counted, dotted } from '../../ui/words.ts';
import { checkChosen } from '../parts/action-kinds.ts';
import { ActionList, FIRST_ACTION } from '../parts/actions.tsx';
import { Item, List } from '../parts/list.tsx';

const FIRST_STEP: MacroStep = { ...FIRST_ACTION, waitSeconds: 0 };

export function Macros({ onStarted }: { onStarted: () => unknown }) {
  const macros = useList('list_macros');
  const [adding, setAdding] = useState(false);
  return (
    <Panel
      title="Macros"
      flush
      tools={
        <Button icon={Plus} onClick={() => setAdding(true)}>
          New macro
        </Button>
      }
    >
      <List
        label="Macros"
        items={macros.data}
        error={macros.error}
        keyOf={({ name }) => name}
        empty="Make a macro to run several actions with one press."
      >
        {({ name, stepCount, creator }) => (
          <Item name={name} details={[dotted(counted(stepCount, 'step'), `by ${creator}`)]}>
            <Button
              icon={Play}
              aria-label={`Run ${name}`}
              onClick={() => void act('run_macro', { name }).then(onStarted)}
            >
              Run
            </Button>
            <IconButton
              icon={Trash2}
              label={`Delete ${name}`}
              onClick={() => void act('delete_macro', { name })}
            />
          </Item>
        )}
      </List>
      {adding && <MacroDialog onClose={() => setAdding(false)} />}
    </Panel>
  );
}

function MacroDialog({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState('');
  const [steps, setSteps] = useState([FIRST_STEP]);
  function save() {
    checkChosen(steps);
    return write('save_macro', { name, steps });
  }
  return (
    <Dialog title="New macro" wide onClose={onClose} submit={{ label: 'Save', run: save }}>
      <TextInput label="Name" required value={name} onChange={setName} />
      <Stack>
        <h3>Actions</h3>
        <ActionList
          steps={steps}
          added={FIRST_STEP}
          onChange={setSteps}
          extra={(step, change) => (
            <OptionalNumber
              label="Seconds to wait first"
              bare
              placeholder="Wait first, s"
              schema={macroStepSchema.shape.waitSeconds.unwrap()}
              value={step.waitSeconds || undefined}
              onChange={(waitSeconds = 0) => change({ ...step, waitSeconds })}
            />
          )}
        />
      </Stack>
    </Dialog>
  );
}
