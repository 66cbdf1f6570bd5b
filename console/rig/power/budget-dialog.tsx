import { useState } from 'react';
import { powerBudgetSchema, type PowerBudget } from '../../../engine/power/schema.ts';
import { useList } from '../../link/reads.ts';
import { write } from '../../link/writes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Disclosure } from '../../ui/disclosure.tsx';
import { NumberField, Switch, TextField } from '../../ui/fields.tsx';
import { limitsOf } from '../../ui/numbers.ts';
import { counted, splitAtCommas } from '../../ui/words.ts';
import shared from '../rig.module.css';
import styles from './power.module.css';

export type Draw = Pick<PowerBudget, 'milliampsPerChannel' | 'idleMilliampsPerLed'>;
type Fields = Omit<PowerBudget, 'id' | 'maxAmps'> & { maxAmps?: number };
type Change = (changes: Partial<Fields>) => unknown;

function Amount({
  field,
  label,
  value,
  change,
}: {
  field: keyof Draw | 'maxAmps';
  label: string;
  value: number | undefined;
  change: Change;
}) {
  return (
    <NumberField
      label={label}
      required
      value={value}
      {...limitsOf(powerBudgetSchema.shape[field])}
      onCommit={(next) => change({ [field]: next })}
    />
  );
}

export function DrawFields({ draw, change }: { draw: Draw; change: Change }) {
  return (
    <div className={shared.pair}>
      <Amount
        field="milliampsPerChannel"
        label="One colour at full (mA)"
        value={draw.milliampsPerChannel}
        change={change}
      />
      <Amount
        field="idleMilliampsPerLed"
        label="A dark LED (mA)"
        value={draw.idleMilliampsPerLed}
        change={change}
      />
    </div>
  );
}

function BudgetFields({ budget, change }: { budget: Fields; change: Change }) {
  const choices = {
    outputs: useList('list_dmx_outputs').data ?? [],
    groups: useList('list_groups').data ?? [],
  };

  function members(field: keyof typeof choices, label: string) {
    const fed = new Set(budget[field]);
    // Members that have been deleted would be refused.
    const toggle = (id: string, on: boolean) =>
      change({
        [field]: choices[field].map((each) => each.id).filter((each) => (each === id ? on : fed.has(each))),
      });
    return (
      choices[field].length > 0 && (
        <div role="group" aria-label={label} className={styles.members}>
          <span className="muted">{label}</span>
          {choices[field].map(({ id, name }) => (
            <Switch key={id} label={name} checked={fed.has(id)} onChange={(on) => toggle(id, on)} />
          ))}
        </div>
      )
    );
  }

  return (
    <>
      <div className={shared.pair}>
        <TextField label="Name" value={budget.name} onCommit={(name) => change({ name })} />
        <Amount field="maxAmps" label="Limit (A)" value={budget.maxAmps} change={change} />
      </div>
      {members('outputs', 'Outputs that it feeds')}
      {budget.fixtures.length > 0 && (
        <p className="muted">It also feeds {counted(budget.fixtures.length, 'fixture')} by name.</p>
      )}
      <Disclosure title="Groups, tags and LED current" open={budget.groups.length + budget.tags.length > 0}>
        {members('groups', 'Groups that it feeds')}
        <TextField
          label="Tags that it feeds"
          placeholder="Such as stage, left"
          value={budget.tags.join(', ')}
          onCommit={(text) => change({ tags: splitAtCommas(text) })}
        />
        <DrawFields draw={budget} change={change} />
      </Disclosure>
    </>
  );
}

export function AddBudgetDialog({ first, onClose }: { first: Fields; onClose: () => void }) {
  const [budget, setBudget] = useState(first);
  function run() {
    if (budget.outputs.length + budget.groups.length + budget.tags.length === 0)
      throw new Error('Choose the outputs, groups or tags that this supply feeds.');
    return write('create_power_budget', { ...budget, maxAmps: budget.maxAmps! });
  }
  return (
    <Dialog title="Add a power budget" onClose={onClose} submit={{ label: 'Add', run }}>
      <BudgetFields budget={budget} change={(changes) => setBudget((last) => ({ ...last, ...changes }))} />
    </Dialog>
  );
}

/** Each field is stored as it is left. A list is replaced whole, so it goes with the tag of what was shown. */
export function EditBudgetDialog({
  budget,
  etag,
  onClose,
}: {
  budget: PowerBudget;
  etag?: string;
  onClose: () => void;
}) {
  const change: Change = (changes) =>
    write(
      'update_power_budget',
      { id: budget.id, ...changes },
      (changes.outputs ?? changes.groups) && { ifMatch: etag },
    );
  return (
    <Dialog title="Edit power budget" onClose={onClose}>
      <BudgetFields budget={budget} change={change} />
    </Dialog>
  );
}
