import { useEffect, useState } from 'react';
import type { AuditEntry } from '../../../api/contract/access.ts';
import { MAX_PAGE_ITEMS } from '../../../api/contract/list.ts';
import { LOG_LEVELS, type LogLevel } from '../../../api/contract/monitor.ts';
import { forOperators } from '../../link/advice.ts';
import { useRead } from '../../link/reads.ts';
import { Button, Segmented } from '../../ui/button.tsx';
import { SearchBox } from '../../ui/fields.tsx';
import { Badge, Panel, Row } from '../../ui/layout.tsx';
import { capitalised, dotted, spaced } from '../../ui/words.ts';
import { Column, Columns, Note } from '../parts/layout.tsx';
import { Line, List } from '../parts/list.tsx';
import { inputInWords } from '../parts/words.ts';

const FIRST_SHOWN = 200;
const TYPING_MS = 250;
const LEVELS = { info: 'All', warning: 'Warnings', error: 'Errors' };
const SURFACES = new Map([
  ['mcp', 'agent'],
  ['rest', 'API'],
  ['websocket', 'API'],
  ['cli', 'command line'],
  ['osc', 'OSC'],
  ['midi', 'MIDI'],
  ['dmx', 'desk'],
]);
const NO_MATCH = 'Nothing matches. Try fewer words.';

export function LogPage() {
  const [typed, setTyped] = useState('');
  const [search, setSearch] = useState('');
  useEffect(() => {
    const timer = setTimeout(() => setSearch(typed.trim()), TYPING_MS);
    return () => clearTimeout(timer);
  }, [typed]);
  return (
    <Column>
      <Row>
        <SearchBox label="Search the log and the audit" value={typed} onChange={setTyped} />
      </Row>
      <Columns even>
        <Log search={search} />
        <Audit search={search} />
      </Columns>
    </Column>
  );
}

function Log({ search }: { search: string }) {
  const [level, setLevel] = useState<LogLevel>('info');
  const [limit, setLimit] = useState(FIRST_SHOWN);
  const { data, error } = useRead('list_log', { search, level, limit }, { everyMs: 2000, keepLast: true });
  const options = LOG_LEVELS.map((value) => ({ value, label: LEVELS[value] }));
  return (
    <Panel
      title="Log"
      flush
      tools={<Segmented label="Level" value={level} options={options} onChange={setLevel} />}
    >
      <List
        label="Log"
        items={data?.items}
        error={error}
        keyOf={({ id }) => id}
        empty={search ? NO_MATCH : 'None since the start.'}
      >
        {({ time, level, message }) => (
          <Line time={time}>
            {level !== 'info' && (
              <Badge tone={level === 'error' ? 'danger' : 'warn'}>{capitalised(level)}</Badge>
            )}{' '}
            {forOperators(message)}
          </Line>
        )}
      </List>
      <Older total={data?.page.total} limit={limit} onLimit={setLimit} />
    </Panel>
  );
}

function Audit({ search }: { search: string }) {
  const [surface, setSurface] = useState<string>();
  const [limit, setLimit] = useState(FIRST_SHOWN);
  // A search reads all of the engine's files.
  const everyMs = search || surface ? 10_000 : 2000;
  const { data, error } = useRead('list_audit_log', { search, surface, limit }, { everyMs, keepLast: true });
  const options = [
    { value: undefined, label: 'Everyone' },
    { value: 'mcp', label: 'Agents' },
  ];
  return (
    <Panel
      title="Audit"
      flush
      tools={<Segmented label="Who" value={surface} options={options} onChange={setSurface} />}
    >
      <List
        label="Audit"
        items={data?.items}
        error={error}
        empty={search ? NO_MATCH : 'Each change will be listed here, with who made it.'}
      >
        {(entry) => <AuditLine {...entry} />}
      </List>
      <Older total={data?.page.total} limit={limit} onLimit={setLimit} />
    </Panel>
  );
}

function AuditLine({ time, operation, name, surface, input, writes, count, refused }: AuditEntry) {
  const by = dotted(name, SURFACES.get(surface) ?? surface, count && `${count} times`);
  return (
    <Line time={time} detail={inputInWords(writes ?? input ?? {})}>
      {refused && <Badge tone="danger">Refused</Badge>} {capitalised(spaced(operation))}{' '}
      <span className="muted">· {by}</span>
    </Line>
  );
}

function Older({
  total = 0,
  limit,
  onLimit,
}: {
  total?: number;
  limit: number;
  onLimit: (limit: number) => void;
}) {
  if (total <= limit) return null;
  return (
    <Note>
      The newest {limit.toLocaleString('en')} of {total.toLocaleString('en')}.{' '}
      {limit < MAX_PAGE_ITEMS ? (
        <Button tone="quiet" onClick={() => onLimit(Math.min(MAX_PAGE_ITEMS, limit * 5))}>
          Show older
        </Button>
      ) : (
        'Search for older ones, such as by date: 2027-03-06.'
      )}
    </Note>
  );
}
