import type { ReactNode } from 'react';
import type { OutputOf } from '../../../api/client/client.ts';
import { forPeople } from '../../link/advice.ts';
import { Badge, Callout } from '../../ui/layout.tsx';
import { Table } from '../../ui/table.tsx';
import { counted } from '../../ui/words.ts';
import { Lines } from '../parts.tsx';
import { addressText, destinationText, PROTOCOL_LABELS } from '../words.ts';
import styles from './import.module.css';

function Part({ title, rows }: { title: string; rows: (() => ReactNode)[] }) {
  if (rows.length === 0) return null;
  const items = [...rows.keys()];
  const columns = [
    { title: `${title} (${rows.length})`, width: 'minmax(200px, 1fr)', cell: (at: number) => rows[at]!() },
  ];
  return (
    <div className={styles.part}>
      <Table label={title} items={items} keyOf={Number} columns={columns} />
    </div>
  );
}

export function Report({
  result: { fixtures, outputs, fixtureTypes, unmapped, notes },
}: {
  result: OutputOf<'import_file'>;
}) {
  const outputNames = new Map(outputs.map(({ id, name }) => [id, name]));
  const said = notes.map(forPeople).filter(Boolean);
  return (
    <>
      {said.length > 0 && <Callout tone="plain">{said.join('\n')}</Callout>}
      <Part
        title="Left out or changed"
        rows={unmapped.map(({ item, reason }) => () => (
          <p className={styles.unmapped}>
            <span>{item}</span> {forPeople(reason) || reason}
          </p>
        ))}
      />
      <Part
        title="Fixtures"
        rows={fixtures.map(({ name, type, mode, pixelCount, patch }) => () => (
          <div className={styles.entry}>
            <Lines
              title={name}
              note={[counted(pixelCount, 'LED'), type, mode, patch && outputNames.get(patch.output)]
                .filter(Boolean)
                .join(' · ')}
            />
            {patch ? (
              <span className="figures">{addressText(patch)}</span>
            ) : (
              <Badge tone="warn">Not patched</Badge>
            )}
          </div>
        ))}
      />
      <Part
        title="Outputs"
        rows={outputs.map((output) => () => (
          <div className={styles.entry}>
            <Lines
              title={output.name}
              note={
                output.hostInFile && !output.host
                  ? `${PROTOCOL_LABELS[output.protocol]} · sends nothing; the file says ${output.hostInFile}`
                  : destinationText(output)
              }
            />
            <Badge tone={output.created ? 'live' : 'plain'}>{output.created ? 'New' : 'In the rig'}</Badge>
          </div>
        ))}
      />
      <Part
        title="Fixture types"
        rows={fixtureTypes.map(({ manufacturer, name, modes }) => () => (
          <Lines title={`${manufacturer} ${name}`} note={modes.map((mode) => mode.name).join(', ')} />
        ))}
      />
    </>
  );
}
