import { useVirtualizer } from '@tanstack/react-virtual';
import { Fragment, useEffect, useLayoutEffect, useRef, type ReactNode } from 'react';
import { useSize } from './size.ts';
import styles from './virtual.module.css';

const GAP = 8;

interface GridProps<Item> {
  items: readonly Item[];
  keyOf: (item: Item) => string | number;
  minTileWidth: number;
  /** The height of what lies below a tile's 16:9 picture. */
  captionHeight: number;
  /** The index of an item to bring into sight whenever this changes. */
  reveal?: number;
  children: (item: Item) => ReactNode;
}

/** Tiles, of which only those in sight exist. It fills a box of limited height, and scrolls. */
export function VirtualGrid<Item>({
  items,
  keyOf,
  minTileWidth,
  captionHeight,
  reveal = -1,
  children,
}: GridProps<Item>) {
  const scroller = useRef<HTMLDivElement>(null);
  const { width } = useSize(scroller);

  const columns = Math.max(1, Math.floor((width + GAP) / (minTileWidth + GAP)));
  const height = Math.round((((width + GAP) / columns - GAP) * 9) / 16) + captionHeight;
  const rows = useVirtualizer({
    count: width > 0 ? Math.ceil(items.length / columns) : 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => height,
    gap: GAP,
  });
  useLayoutEffect(() => rows.measure(), [rows, height]);
  const revealedRow = width > 0 ? Math.floor(reveal / columns) : -1;
  useEffect(() => {
    if (revealedRow >= 0) rows.scrollToIndex(revealedRow);
  }, [rows, revealedRow]);

  return (
    <div ref={scroller} className={styles.grid}>
      <div style={{ height: rows.getTotalSize() }}>
        {rows.getVirtualItems().map(({ index, start }) => (
          <div
            key={index}
            style={{
              top: start,
              height,
              gap: GAP,
              gridTemplateColumns: `repeat(${columns}, minmax(0, 1fr))`,
            }}
          >
            {items.slice(index * columns, (index + 1) * columns).map((item) => (
              <Fragment key={keyOf(item)}>{children(item)}</Fragment>
            ))}
          </div>
        ))}
      </div>
    </div>
  );
}
