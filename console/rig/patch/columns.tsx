import isEqual from 'fast-deep-equal';
import type { FixtureSummary } from '../../../api/contract/rig-fixtures.ts';
import type { Output } from '../../../engine/rig/output-schema.ts';
import { patchSchema, type Patch } from '../../../engine/rig/schema.ts';
import { write } from '../../link/writes.ts';
import { Button } from '../../ui/button.tsx';
import { NumberField } from '../../ui/fields.tsx';
import { Badge, Row } from '../../ui/layout.tsx';
import { reportProblem } from '../../ui/notices.ts';
import { limitsOf } from '../../ui/numbers.ts';
import { hrefOf } from '../../ui/route.ts';
import type { Column } from '../../ui/table.tsx';
import { counted } from '../../ui/words.ts';
import { OutputSelect } from '../parts.tsx';
import { addressText } from '../words.ts';
import { forget, readdress, type Check } from './attempts.ts';
import styles from './patch.module.css';

export interface PatchRow {
  fixture: FixtureSummary;
  attempt: Patch | undefined;
  check: Check | undefined;
  /** Those whose attempts collide with this fixture. */
  rivals: { name: string }[] | undefined;
}

function namesOf(fixtures: { name: string }[]): string {
  const names = fixtures.slice(0, 3).map(({ name }) => `“${name}”`);
  if (fixtures.length > 3) names.push(counted(fixtures.length - 3, 'other'));
  return new Intl.ListFormat('en-GB').format(names);
}

function note({ fixture: { id, patch }, attempt, check, rivals }: PatchRow) {
  if (!attempt && !rivals) return null;
  return (
    <Row className={styles.note}>
      {rivals && <p>In the way of {namesOf(rivals)}.</p>}
      {attempt && check && (
        <>
          <p role="alert">
            {check.clashes.length > 0
              ? `Collides with ${namesOf(check.clashes)}.`
              : `${addressText(attempt)} is free now.`}
          </p>
          {!isEqual(check.free, patch) && (
            <Button tone="primary" onClick={() => void readdress(id, check.free).catch(reportProblem)}>
              Use {check.clashes.length > 0 && 'next free: '}
              {addressText(check.free)}
            </Button>
          )}
          <Button onClick={() => forget([id])}>{patch ? `Stay at ${addressText(patch)}` : 'Leave it'}</Button>
        </>
      )}
    </Row>
  );
}

const name = ({ fixture }: PatchRow) => (
  <a className={`${styles.name} ellipsis`} title={fixture.name} href={hrefOf('rig', 'layout', fixture.id)}>
    {fixture.name}
  </a>
);

const end = ({ fixture: { lastChannel } }: PatchRow, before = '') =>
  lastChannel ? before + addressText(lastChannel) : <Badge tone="warn">Not patched</Badge>;

function number({ fixture, attempt }: PatchRow, field: 'universe' | 'address') {
  const patch = attempt ?? fixture.patch;
  if (patch?.[field] === undefined) return <span />;
  return (
    <NumberField
      bare
      label={`${field === 'universe' ? 'Universe' : 'Address'} of ${fixture.name}`}
      value={patch[field]}
      {...limitsOf(patchSchema.shape[field].unwrap())}
      onCommit={(value) => readdress(fixture.id, { ...patch, [field]: value })}
    />
  );
}

export function patchColumns(outputs: Output[], narrow: boolean): Column<PatchRow>[] {
  const output = ({ fixture: { id, name, patch } }: PatchRow) => (
    <OutputSelect
      bare
      label={`Output of ${name}`}
      none="None"
      outputs={outputs}
      value={patch?.output}
      onChange={async (next) => {
        await write('update_patch', { changes: [{ fixtures: [id], output: next ?? null }] });
        forget([id]);
      }}
    />
  );
  const notes = { title: '', width: '0px', cell: note };
  if (narrow) {
    const cell = (row: PatchRow) => (
      <div className={styles.narrow}>
        <header>
          {name(row)}
          <span className="muted figures" style={{ flex: 'none' }}>
            {end(row, 'ends at ')}
          </span>
        </header>
        {output(row)}
        {number(row, 'universe')}
        {number(row, 'address')}
      </div>
    );
    return [{ title: 'Output, universe and address', width: 'minmax(240px, 1fr)', cell }, notes];
  }
  return [
    { title: 'Fixture', width: 'minmax(120px, 3fr)', cell: name },
    {
      title: 'LEDs',
      width: '76px',
      numeric: true,
      cell: ({ fixture }) => fixture.pixelCount.toLocaleString('en'),
    },
    {
      title: 'Channels',
      width: '88px',
      numeric: true,
      cell: ({ fixture }) => fixture.footprint.toLocaleString('en'),
    },
    { title: 'Output', width: 'minmax(140px, 2fr)', cell: output },
    { title: 'Universe', width: '88px', cell: (row) => number(row, 'universe') },
    { title: 'Address', width: '88px', cell: (row) => number(row, 'address') },
    { title: 'Ends at', width: '116px', cell: (row) => end(row) },
    notes,
  ];
}
