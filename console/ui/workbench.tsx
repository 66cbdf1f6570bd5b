import { useVirtualizer } from '@tanstack/react-virtual';
import { ChevronLeft } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { SearchBox } from './fields.tsx';
import { Panel } from './layout.tsx';
import { hrefOf, useRoute } from './route.ts';
import { matcher } from './words.ts';
import styles from './workbench.module.css';

const ROW_HEIGHT = 48;
/** A shorter list needs no search box. */
const SEARCHED_FROM = 8;

export interface WorkbenchRow {
  /** The last part of its address. */
  id: string;
  name: string;
  /** A second line. */
  detail?: ReactNode;
  /** A badge or a button, at the right. */
  end?: ReactNode;
}

interface WorkbenchProps<Item> {
  title: string;
  tools?: ReactNode;
  /** Undefined until they have been read. */
  items: readonly Item[] | undefined;
  rowOf: (item: Item) => WorkbenchRow;
  /** Takes the whole page while the list is empty and the address names nothing. */
  empty?: ReactNode;
  /** The editor of the item that the address names, or else of the first. It may be gone, or never have been. */
  children: (id: string) => ReactNode;
}

/** A section's list beside the editor of one item. A phone shows one of the two. */
export function Workbench<Item>({ title, tools, items, rowOf, empty, children }: WorkbenchProps<Item>) {
  const [view = '', section = '', named] = useRoute();
  const [search, setSearch] = useState('');
  const all = items?.map(rowOf) ?? [];
  // A new first item, perhaps an agent's, must not take the editor away.
  const [usual, setUsual] = useState<string>();
  if (all[0] && !all.some(({ id }) => id === usual)) setUsual(all[0].id);
  const open = named || (all[0] && usual);
  if (items && !open) return <div className={styles.empty}>{empty}</div>;

  const matches = matcher(search);
  const rows = all.filter(({ name }) => matches(name));
  return (
    <div className={styles.workbench} data-shows={named ? 'editor' : 'list'}>
      <Panel title={title} tools={tools} flush className={styles.list}>
        {(all.length >= SEARCHED_FROM || search) && (
          <div className={styles.search}>
            <SearchBox label={`Search ${title.toLowerCase()}`} value={search} onChange={setSearch} />
          </div>
        )}
        {search && rows.length === 0 && <p className={styles.none}>Nothing has that name.</p>}
        <Rows rows={rows} open={open} place={[view, section]} />
      </Panel>
      <a className={styles.back} href={hrefOf(view, section)}>
        <ChevronLeft aria-hidden /> {title}
      </a>
      <div key={open} className={styles.editor}>
        {items && open && children(open)}
      </div>
    </div>
  );
}

function Rows({ rows, open, place }: { rows: WorkbenchRow[]; open: string | undefined; place: string[] }) {
  const scroller = useRef<HTMLDivElement>(null);
  const inSight = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 8,
  });
  const openAt = rows.findIndex(({ id }) => id === open);
  useEffect(() => {
    if (openAt >= 0) inSight.scrollToIndex(openAt);
  }, [inSight, openAt]);
  return (
    <div ref={scroller} className={styles.rows}>
      <ul style={{ height: inSight.getTotalSize() }}>
        {inSight.getVirtualItems().map(({ index, start }) => {
          const { id, name, detail, end } = rows[index]!;
          return (
            <li key={id} style={{ top: start, height: ROW_HEIGHT }}>
              <a href={hrefOf(...place, id)} title={name} aria-current={id === open ? 'true' : undefined}>
                <span className="ellipsis">{name}</span>
                {detail && <small className="muted ellipsis">{detail}</small>}
              </a>
              {end}
            </li>
          );
        })}
      </ul>
    </div>
  );
}
