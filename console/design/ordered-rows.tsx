import { useState, type ReactNode } from 'react';
import { Sortable } from '../ui/sortable.tsx';
import styles from './editor.module.css';

interface OrderedRowsProps<Item> {
  label: string;
  noun: string;
  items: Item[];
  onChange: (items: Item[]) => void;
  children: (item: Item, index: number) => ReactNode;
}

/** Sortable rows of items that have no ids. Each is lent one, so that the focus moves with it. */
export function OrderedRows<Item>({ label, noun, items, onChange, children }: OrderedRowsProps<Item>) {
  const [lastOrder, setLastOrder] = useState<string[]>([]);
  const ids = [...new Set([...lastOrder, ...Object.keys(items)])].filter((id) => id in items);
  function move(_id: string, order: string[]) {
    setLastOrder(order);
    onChange(order.map((id) => items[ids.indexOf(id)]!));
  }
  return (
    <Sortable
      label={label}
      items={ids.map((id, index) => ({ id, index }))}
      nameOf={({ index }) => `${noun} ${index + 1}`}
      onMove={move}
    >
      {({ index }, grip) => (
        <div className={styles.ordered}>
          {grip}
          {children(items[index]!, index)}
        </div>
      )}
    </Sortable>
  );
}
