import { useState, type DragEvent } from 'react';
import type { Item } from './items.ts';

const TYPE = 'application/x-ledloom-content';

/** A browser hides a drag's data until the drop, and targets must know sooner whether they take it. */
let dragged: Item | undefined;

/** Props for what can be dragged by mouse. Touch and keyboard click it instead. */
export const draggable = (item: Item) => ({
  draggable: true,
  onDragStart({ dataTransfer }: DragEvent) {
    dragged = item;
    dataTransfer.setData(TYPE, item.path);
    dataTransfer.effectAllowed = 'copy';
  },
});

/** Props for a place to drop content. `data-over` is set while something that it takes is over it. */
export function useContentDrop(onDrop: (item: Item) => unknown, takes = (_item: Item) => true) {
  const [over, setOver] = useState(false);
  function claim(event: DragEvent): boolean {
    const isOurs = dragged && event.dataTransfer.types.includes(TYPE) && takes(dragged);
    // A target within this one has the first choice.
    if (!isOurs || event.defaultPrevented) return false;
    event.preventDefault();
    return true;
  }
  return {
    'data-over': over || undefined,
    onDragOver: (event: DragEvent) => setOver(claim(event)),
    onDragLeave: () => setOver(false),
    onDrop(event: DragEvent) {
      setOver(false);
      if (claim(event)) onDrop(dragged!);
    },
  };
}
