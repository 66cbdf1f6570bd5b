import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef, type ReactNode } from 'react';
import styles from './virtual.module.css';

export interface Column<Item> {
  title: string;
  /** A grid track with a least width in pixels, such as `80px` or `minmax(120px, 1fr)`. */
  width: string;
  cell: (item: Item) => ReactNode;
  /** Right-aligned, in figures of one width. */
  numeric?: boolean;
}

interface TableProps<Item> {
  label: string;
  items: readonly Item[];
  keyOf: (item: Item) => string | number;
  columns: readonly Column<Item>[];
  rowClass?: (item: Item) => string | undefined;
}

/** Only the rows in sight exist, so give a long one a box of limited height. It scrolls both ways. */
export function Table<Item>({ label, items, keyOf, columns, rowClass }: TableProps<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => 38,
    overscan: 8,
  });
  const gridTemplateColumns = columns.map(({ width }) => width).join(' ');
  const minWidth = columns.reduce((sum, { width }) => sum + Number(/(\d+)px/.exec(width)?.[1] ?? 0), 8);
  const classOf = ({ numeric }: Column<Item>) => (numeric ? styles.numeric : undefined);
  return (
    <div
      ref={scroller}
      role="table"
      aria-label={label}
      aria-rowcount={items.length + 1}
      className={styles.table}
    >
      <div role="row" style={{ gridTemplateColumns, minWidth }}>
        {columns.map((column, index) => (
          <div key={index} role="columnheader" className={classOf(column)}>
            {column.title}
          </div>
        ))}
      </div>
      <div role="rowgroup" style={{ height: rows.getTotalSize(), minWidth }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div
            key={keyOf(items[index]!)}
            ref={rows.measureElement}
            data-index={index}
            role="row"
            aria-rowindex={index + 2}
            className={rowClass?.(items[index]!)}
            style={{ top: start, gridTemplateColumns }}
          >
            {columns.map((column, at) => (
              <div key={at} role="cell" className={classOf(column)}>
                {column.cell(items[index]!)}
              </div>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
