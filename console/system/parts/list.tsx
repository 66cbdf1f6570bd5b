import { useVirtualizer } from '@tanstack/react-virtual';
import { clsx } from 'clsx';
import { useRef, type ReactNode } from 'react';
import { explain } from '../../ui/notices.ts';
import { Note } from './layout.tsx';
import styles from './parts.module.css';
import { momentOf } from './words.ts';

interface ListProps<Each> {
  label: string;
  /** Undefined until they have been read. */
  items: readonly Each[] | undefined;
  error?: unknown;
  keyOf?: (item: Each) => string | number;
  empty: ReactNode;
  /** For a panel that shares its column. */
  short?: boolean;
  children: (item: Each) => ReactNode;
}

/** Rows of any height for a flush panel, of which only those in sight exist. */
export function List<Each>({ label, items, error, keyOf, empty, short, children }: ListProps<Each>) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items?.length ?? 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => 50,
    overscan: 8,
  });
  if (!items) return error ? <Note>{explain(error).text}</Note> : null;
  if (items.length === 0) return typeof empty === 'string' ? <Note>{empty}</Note> : empty;
  return (
    <div ref={scroller} className={clsx(styles.list, short && styles.short)}>
      <ul aria-label={label} style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <li
            key={keyOf?.(items[index]!) ?? index}
            ref={rows.measureElement}
            data-index={index}
            style={{ top: start }}
          >
            {children(items[index]!)}
          </li>
        ))}
      </ul>
    </div>
  );
}

interface ItemProps {
  name: string;
  badge?: ReactNode;
  /** Lines below the name. */
  details?: ReactNode[];
  troubles?: (string | undefined)[];
  /** Its buttons. */
  children?: ReactNode;
}

export function Item({ name, badge, details = [], troubles = [], children }: ItemProps) {
  const lines = (all: ReactNode[], className: string | undefined) =>
    all.map(
      (line, index) =>
        line && (
          <div key={index} className={className}>
            {line}
          </div>
        ),
    );
  return (
    <div className={styles.item}>
      <div className={styles.words}>
        <div>
          <span className="ellipsis" title={name}>
            {name}
          </span>
          {badge}
        </div>
        {lines(details, 'muted figures')}
        {lines(troubles, styles.trouble)}
      </div>
      {children && <div className={styles.tools}>{children}</div>}
    </div>
  );
}

/** Something that happened at `time`, or will. The schedule's lines have its time `zone`. */
export function Line({
  time,
  zone,
  detail,
  children,
}: {
  time: string;
  zone?: string;
  detail?: string;
  children: ReactNode;
}) {
  return (
    <div className={styles.line}>
      <time dateTime={time} className={clsx('muted figures', zone && styles.wide)}>
        {momentOf(time, zone)}
      </time>
      <div>
        {children}
        {detail && <small className="muted">{detail}</small>}
      </div>
    </div>
  );
}
