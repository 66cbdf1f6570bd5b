import { Pencil, Plus, Trash2, Zap } from 'lucide-react';
import { useState } from 'react';
import type { OutputOf } from '../../../api/client/client.ts';
import { DEFAULT_MILLIAMPS_PER_CHANNEL } from '../../../engine/power/schema.ts';
import { useList, useRead, type ItemOf } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Empty, Panel, Problem, Stack } from '../../ui/layout.tsx';
import { Meter } from '../../ui/meter.tsx';
import { hrefOf } from '../../ui/route.ts';
import { percent } from '../../ui/slider.tsx';
import { Table, type Column } from '../../ui/table.tsx';
import { counted, freshName } from '../../ui/words.ts';
import { Lines } from '../parts.tsx';
import shared from '../rig.module.css';
import { AddBudgetDialog, DrawFields, EditBudgetDialog, type Draw } from './budget-dialog.tsx';
import styles from './power.module.css';

const EVERY_MS = 500;

type Estimate = OutputOf<'estimate_power'>['outputs'][number];
type Budget = ItemOf<'list_power_budgets'>;

const inAmps = (amps: number) =>
  `${amps.toLocaleString('en', { minimumFractionDigits: amps < 1000 ? 1 : 0, maximumFractionDigits: amps < 1000 ? 1 : 0 })} A`;

const ESTIMATE_COLUMNS: Column<Estimate>[] = [
  {
    title: 'Output',
    width: 'minmax(120px, 1fr)',
    cell: ({ name, leds, amps, fullAmps }) => (
      <Lines title={name} note={counted(leds, 'LED')}>
        <Meter label={`Draw of ${name}`} share={amps / fullAmps} />
      </Lines>
    ),
  },
  { title: 'Now', width: '84px', numeric: true, cell: ({ amps }) => inAmps(amps) },
  { title: 'All at full', width: '92px', numeric: true, cell: ({ fullAmps }) => inAmps(fullAmps) },
];

function budgetNote({ amps, maxAmps, limiting, scale, leds }: Budget): string {
  if (leds === 0) return 'It feeds nothing that is patched';
  return `${inAmps(amps)} of ${inAmps(maxAmps)} · ${limiting ? `dimming to ${percent(scale)}` : counted(leds, 'LED')}`;
}

export function PowerPage() {
  const { data: budgets, etag, error } = useList('list_power_budgets', {}, { everyMs: EVERY_MS });
  const [typed, setTyped] = useState<Partial<Draw>>({});
  const { milliampsPerChannel = DEFAULT_MILLIAMPS_PER_CHANNEL, idleMilliampsPerLed = 0 } = {
    ...budgets?.[0],
    ...typed,
  };
  const draw = { milliampsPerChannel, idleMilliampsPerLed };
  const estimate = useRead('estimate_power', draw, { everyMs: EVERY_MS, keepLast: true });
  const [adding, setAdding] = useState(false);
  const [editedId, setEditedId] = useState<string>();
  if (!budgets) return <Problem error={error} />;
  const edited = budgets.find(({ id }) => id === editedId);
  const outputs = estimate.data?.outputs.filter(({ leds }) => leds > 0);
  const total = (field: 'amps' | 'fullAmps') =>
    inAmps(outputs?.reduce((sum, each) => sum + each[field], 0) ?? 0);

  const columns: Column<Budget>[] = [
    {
      title: 'Budget',
      width: 'minmax(120px, 1fr)',
      cell: (budget) => (
        <Lines title={budget.name} note={budgetNote(budget)}>
          <Meter
            label={`Draw of ${budget.name}`}
            share={budget.amps / budget.maxAmps}
            warn={budget.limiting}
          />
        </Lines>
      ),
    },
    {
      title: '',
      width: '96px',
      cell: ({ id, name }) => (
        <div className={shared.actions}>
          <IconButton icon={Pencil} label={`Edit ${name}`} onClick={() => setEditedId(id)} />
          <IconButton
            icon={Trash2}
            label={`Delete ${name}`}
            onClick={() => void act('delete_power_budget', { id })}
          />
        </div>
      ),
    },
  ];

  return (
    <div className={`${shared.split} ${styles.page}`}>
      <Panel title="Estimate" flush>
        {outputs?.length === 0 ? (
          <Empty icon={Zap} title="Nothing draws current yet">
            <p>
              <a href={hrefOf('rig', 'patch')}>Patch some fixtures</a> to see what they need.
            </p>
          </Empty>
        ) : (
          <>
            <Stack className={shared.toolbar}>
              <dl className={`${shared.pair} ${styles.totals} figures`}>
                <div>
                  <dt className="muted">Now</dt>
                  <dd>{total('amps')}</dd>
                </div>
                <div>
                  <dt className="muted">All at full</dt>
                  <dd>{total('fullAmps')}</dd>
                </div>
              </dl>
              <DrawFields draw={draw} change={(changes) => setTyped({ ...typed, ...changes })} />
              <p className="muted">Worked out from the values sent. It is no substitute for a fuse.</p>
              <Problem error={estimate.error} />
            </Stack>
            <Table label="Estimate" items={outputs ?? []} keyOf={({ id }) => id} columns={ESTIMATE_COLUMNS} />
          </>
        )}
      </Panel>
      <Panel
        title="Budgets"
        flush
        tools={
          <Button icon={Plus} onClick={() => setAdding(true)}>
            Add budget
          </Button>
        }
      >
        {budgets.length > 0 ? (
          <Table label="Budgets" items={budgets} keyOf={({ id }) => id} columns={columns} />
        ) : (
          <Empty icon={Zap} title="Nothing limits the current">
            <p>Add a budget for each power supply. A picture that would draw more is dimmed to fit.</p>
          </Empty>
        )}
      </Panel>
      {adding && (
        <AddBudgetDialog
          first={{
            name: freshName('Supply', budgets),
            ...draw,
            outputs: outputs?.length === 1 ? [outputs[0]!.id] : [],
            fixtures: [],
            groups: [],
            tags: [],
          }}
          onClose={() => setAdding(false)}
        />
      )}
      {edited && <EditBudgetDialog budget={edited} etag={etag} onClose={() => setEditedId(undefined)} />}
    </div>
  );
}
