import { useState } from 'react';
import type { TypeSummary } from '../../../engine/fixture-types/schema.ts';
import { useRead } from '../../link/reads.ts';
import { SearchBox, Select } from '../../ui/fields.tsx';
import { FieldGrid, Row } from '../../ui/layout.tsx';
import { hrefOf } from '../../ui/route.ts';

const MOST_LISTED = 100;

const labelOf = ({ manufacturer, name }: Pick<TypeSummary, 'manufacturer' | 'name'>) =>
  manufacturer === 'Generic' ? name : `${manufacturer} ${name}`;

export const useType = (id: string) =>
  useRead('get_fixture_type', { id }, { also: ['rig.fixtureTypes'], keepLast: true }).data;

interface TypeProps {
  type: string;
  mode: string | undefined;
  onChange: (changes: { type?: string; mode?: string }) => unknown;
}

/** The search appears once the library is too long for one list. */
export function TypePicker({ type, mode, onChange }: TypeProps) {
  const [search, setSearch] = useState('');
  const found = useRead('search_fixture_types', { search, limit: MOST_LISTED }, { keepLast: true }).data;
  const chosen = useType(type);
  const others = found?.items ?? [];
  const listed = chosen && !others.some(({ id }) => id === chosen.id) ? [chosen, ...others] : others;
  return (
    <>
      {(search || (found?.page.total ?? 0) > MOST_LISTED) && (
        <Row>
          <SearchBox label="Search the types" value={search} onChange={setSearch} />
        </Row>
      )}
      <FieldGrid>
        <Select
          label="Type"
          value={type}
          options={listed.map((each) => ({ value: each.id, label: labelOf(each) }))}
          hint={
            <>
              Not listed? <a href={hrefOf('rig', 'import')}>Import its file.</a>
            </>
          }
          onChange={(id) => onChange({ type: id })}
        />
        {chosen && chosen.modes.length > 1 && (
          <Select
            label="Mode"
            value={mode ?? chosen.modes[0]!.name}
            options={chosen.modes.map(({ name }) => ({ value: name, label: name }))}
            onChange={(name) => onChange({ mode: name })}
          />
        )}
      </FieldGrid>
    </>
  );
}
