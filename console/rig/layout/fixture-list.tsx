import { useVirtualizer } from '@tanstack/react-virtual';
import { ListChecks, Plus } from 'lucide-react';
import { memo, useEffect, useMemo, useRef, useState, type MouseEvent } from 'react';
import { Button, IconButton } from '../../ui/button.tsx';
import { SearchBox } from '../../ui/fields.tsx';
import { Panel, Row } from '../../ui/layout.tsx';
import { counted, matcher } from '../../ui/words.ts';
import { Lines } from '../parts.tsx';
import shared from '../rig.module.css';
import type { Editor } from './gestures.ts';
import styles from './layout.module.css';

const ROW_HEIGHT = 44;

type ListProps = Omit<Editor, 'moves'> & { setAdding: (adding: boolean) => void };

export const FixtureList = memo(function FixtureList({ placement, selection, select, setAdding }: ListProps) {
  const [search, setSearch] = useState('');
  const [several, setSeveral] = useState(false);
  const scroller = useRef<HTMLDivElement>(null);
  const items = useMemo(() => {
    const matches = matcher(search);
    return placement.fixtures.filter(({ name }) => matches(name));
  }, [placement, search]);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 4,
  });
  const selected = new Set(selection.map(({ id }) => id));
  const lastAt = items.indexOf(selection.at(-1)!);
  useEffect(() => {
    if (lastAt >= 0) rows.scrollToIndex(lastAt);
  }, [rows, lastAt]);

  function pick(index: number, { shiftKey, ctrlKey, metaKey }: MouseEvent) {
    const { id } = items[index]!;
    if (shiftKey && lastAt >= 0) {
      const run = items.slice(Math.min(lastAt, index), Math.max(lastAt, index) + 1).map((each) => each.id);
      return select([...new Set([...selected, ...(index < lastAt ? run.reverse() : run)])]);
    }
    if (!several && !ctrlKey && !metaKey) return select([id]);
    select(selected.has(id) ? [...selected].filter((each) => each !== id) : [...selected, id]);
  }

  return (
    <Panel
      title="Fixtures"
      flush
      className={styles.listPanel}
      tools={
        <>
          <IconButton
            icon={ListChecks}
            label="Select several"
            pressed={several}
            onClick={() => setSeveral(!several)}
          />
          <Button icon={Plus} onClick={() => setAdding(true)}>
            Add
          </Button>
        </>
      }
    >
      <Row className={shared.toolbar}>
        <SearchBox label="Search fixtures" value={search} onChange={setSearch} />
        {several && <Button onClick={() => select(items.map(({ id }) => id))}>All</Button>}
        {items.length === 0 && <p className="muted">No fixture has that in its name.</p>}
      </Row>
      <div ref={scroller} className={styles.rows}>
        <div style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => {
            const { id, name, pixelCount, patched } = items[index]!;
            return (
              <Button
                key={id}
                tone="quiet"
                pressed={selected.has(id)}
                style={{ top: start, height: ROW_HEIGHT - 2 }}
                onClick={(event) => pick(index, event)}
              >
                <Lines
                  title={name}
                  note={`${counted(pixelCount, 'LED')}${patched ? '' : ' · not patched'}`}
                />
              </Button>
            );
          })}
        </div>
      </div>
    </Panel>
  );
});
