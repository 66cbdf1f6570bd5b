import { Network, Pencil, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import type { ArtnetNode } from '../../../engine/rig/network-schema.ts';
import type { Output } from '../../../engine/rig/output-schema.ts';
import { useList } from '../../link/reads.ts';
import { act } from '../../link/writes.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Empty, Panel, Problem, Row } from '../../ui/layout.tsx';
import { notify } from '../../ui/notices.ts';
import { StateBadge } from '../../ui/state-badge.tsx';
import { Table, type Column } from '../../ui/table.tsx';
import { counted, freshName } from '../../ui/words.ts';
import { useFixtures, useOutputHealth } from '../calls.ts';
import styles from '../rig.module.css';
import { destinationText } from '../words.ts';
import { Discovery } from './discovery.tsx';
import { AddOutputDialog, EditOutputDialog } from './output-dialogs.tsx';

export function OutputsPage() {
  const { data: outputs, error } = useList('list_dmx_outputs');
  const health = new Map(useOutputHealth().data?.map((each) => [each.id, each]));
  const carried = new Map<string | undefined, number>();
  for (const { patch } of useFixtures().data ?? [])
    carried.set(patch?.output, (carried.get(patch?.output) ?? 0) + 1);
  const [adding, setAdding] = useState(false);
  const [editedId, setEditedId] = useState<string>();
  if (!outputs) return <Problem error={error} />;
  const edited = outputs.find(({ id }) => id === editedId);

  async function remove({ id, name }: Output) {
    const count = carried.get(id);
    if ((await act('delete_dmx_output', { id, unpatch: true })) && count)
      notify({ tone: 'done', text: `Deleted “${name}” and unpatched ${counted(count, 'fixture')}.` });
  }

  const addNode = ({ name, host }: ArtnetNode) =>
    act('create_dmx_output', { name: freshName(name.trim() || host, outputs), preset: 'artnet-node', host });

  const columns: Column<Output>[] = [
    {
      title: 'Output',
      width: 'minmax(120px, 1fr)',
      cell: (output) => (
        <div className={styles.lines}>
          <Row style={{ flexWrap: 'nowrap' }}>
            <span className="ellipsis" title={output.name}>
              {output.name}
            </span>
            <StateBadge state={health.get(output.id)?.state} />
          </Row>
          <small className="muted">
            {destinationText(output)} ·{' '}
            {carried.has(output.id) ? counted(carried.get(output.id)!, 'fixture') : 'nothing patched'}
          </small>
          <small className={styles.problem}>{health.get(output.id)?.problem}</small>
        </div>
      ),
    },
    {
      title: '',
      width: '96px',
      cell: (output) => (
        <div className={styles.actions}>
          <IconButton icon={Pencil} label={`Edit ${output.name}`} onClick={() => setEditedId(output.id)} />
          <IconButton icon={Trash2} label={`Delete ${output.name}`} onClick={() => void remove(output)} />
        </div>
      ),
    },
  ];

  return (
    <div className={styles.split}>
      <Panel
        title="Outputs"
        flush
        tools={
          <Button icon={Plus} onClick={() => setAdding(true)}>
            Add output
          </Button>
        }
      >
        {outputs.length > 0 ? (
          <Table label="Outputs" items={outputs} keyOf={({ id }) => id} columns={columns} />
        ) : (
          <Empty icon={Network} title="No outputs yet">
            <p>Add one for each controller, or search the network for Art-Net nodes.</p>
          </Empty>
        )}
      </Panel>
      <Panel title="Find Art-Net nodes">
        <p className="muted">Pick a node that answers to make it an output.</p>
        <Discovery
          onPick={addNode}
          isPicked={(node) =>
            outputs.some(({ host, protocol }) => host === node.host && protocol === 'artnet')
          }
        />
      </Panel>
      {adding && <AddOutputDialog outputs={outputs} onClose={() => setAdding(false)} />}
      {edited && <EditOutputDialog output={edited} onClose={() => setEditedId(undefined)} />}
    </div>
  );
}
