import { clsx } from 'clsx';
import { Download, Wand } from 'lucide-react';
import { useMemo, useRef, useState } from 'react';
import { API_PREFIX } from '../../../api/contract/operation.ts';
import { operationNamed } from '../../../api/contract/operations.ts';
import { saveFile } from '../../link/files.ts';
import { useList } from '../../link/reads.ts';
import { Button, Segmented } from '../../ui/button.tsx';
import { SearchBox } from '../../ui/fields.tsx';
import { Panel, Problem, Row } from '../../ui/layout.tsx';
import { useRoute } from '../../ui/route.ts';
import { useSize } from '../../ui/size.ts';
import { Table } from '../../ui/table.tsx';
import { matcher } from '../../ui/words.ts';
import { useFixtures } from '../calls.ts';
import { NoFixtures } from '../parts.tsx';
import shared from '../rig.module.css';
import { addressText } from '../words.ts';
import { useAttempts, useChecks } from './attempts.ts';
import { AutoPatchDialog } from './auto-patch-dialog.tsx';
import { patchColumns, type PatchRow } from './columns.tsx';
import styles from './patch.module.css';

const LEAST_WIDE = 720;

const downloadSheet = () => saveFile(API_PREFIX + operationNamed('export_patch_sheet')!.download);

function useRows() {
  const { data: fixtures, error } = useFixtures();
  const attempts = useAttempts();
  const checks = useChecks();
  const rows = useMemo(() => {
    const rivals = new Map<string, { name: string }[]>();
    for (const fixture of fixtures ?? [])
      for (const { id } of checks?.get(fixture.id)?.clashes ?? [])
        rivals.set(id, [...(rivals.get(id) ?? []), fixture]);
    return fixtures?.map((fixture): PatchRow => {
      const { id } = fixture;
      return { fixture, attempt: attempts.get(id), check: checks?.get(id), rivals: rivals.get(id) };
    });
  }, [fixtures, attempts, checks]);
  return { rows, error };
}

const clashes = ({ attempt, rivals }: PatchRow) => !!(attempt ?? rivals);
const unpatched = ({ fixture }: PatchRow) => !fixture.patch;

function PatchTable({ rows }: { rows: PatchRow[] }) {
  const [, , linked = ''] = useRoute();
  const outputs = useList('list_dmx_outputs').data ?? [];
  const [search, setSearch] = useState(linked);
  const [filter, setFilter] = useState('All');
  const [patching, setPatching] = useState(false);
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);

  const matches = matcher(search);
  const names = new Map(outputs.map(({ id, name }) => [id, name]));
  const textOf = ({ fixture: { name, type, tags = [], patch } }: PatchRow) =>
    [name, type, ...tags, ...(patch ? [names.get(patch.output), addressText(patch)] : [])].join(' ');
  const found = search ? rows.filter((row) => matches(textOf(row))) : rows;
  const filters = [
    { name: 'All', rows: found },
    { name: 'Not patched', rows: found.filter(unpatched) },
    // Whoever is in the way may be outside the search.
    { name: 'Conflicts', rows: rows.filter(clashes) },
  ].filter((each) => each.name === 'All' || each.rows.length > 0);
  const shown = filters.find(({ name }) => name === filter) ?? filters[0]!;
  const fixturesOf = (some: PatchRow[]) => some.map(({ fixture }) => fixture);

  return (
    <Panel
      title="Patch"
      flush
      className={shared.fill}
      tools={
        <>
          <Button icon={Wand} onClick={() => setPatching(true)} disabled={shown.rows.length === 0}>
            Auto-patch
          </Button>
          <Button icon={Download} onClick={downloadSheet}>
            Patch sheet
          </Button>
        </>
      }
    >
      <Row ref={ref} className={shared.toolbar}>
        <SearchBox label="Search the patch" value={search} onChange={setSearch} />
        {filters.length > 1 && (
          <Segmented
            label="Show"
            value={shown.name}
            options={filters.map((each) => ({
              value: each.name,
              label: `${each.name} (${each.rows.length})`,
            }))}
            onChange={setFilter}
          />
        )}
      </Row>
      {shown.rows.length === 0 ? (
        <p className={`muted ${shared.toolbar}`}>Nothing matches. Search by name, tag, output or address.</p>
      ) : (
        <Table
          label="Patch"
          items={shown.rows}
          keyOf={({ fixture }) => fixture.id}
          columns={patchColumns(outputs, width < LEAST_WIDE)}
          rowClass={(row) => clsx(styles.row, clashes(row) && styles.clashing)}
        />
      )}
      {patching && (
        <AutoPatchDialog
          sets={[
            { label: 'Not patched', fixtures: fixturesOf(shown.rows.filter(unpatched)) },
            { label: shown.rows === rows ? 'All' : 'All shown', fixtures: fixturesOf(shown.rows) },
          ]}
          onClose={() => setPatching(false)}
        />
      )}
    </Panel>
  );
}

export function PatchPage() {
  const { rows, error } = useRows();
  if (!rows) return <Problem error={error} />;
  return rows.length > 0 ? <PatchTable rows={rows} /> : <NoFixtures />;
}
