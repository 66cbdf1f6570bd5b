import { closestCenter, DndContext, PointerSensor, pointerWithin, useSensor } from '@dnd-kit/core';
import type { CollisionDetection } from '@dnd-kit/core';
import { arrayMove, SortableContext, useSortable, verticalListSortingStrategy } from '@dnd-kit/sortable';
import { clsx } from 'clsx';
import { GripVertical } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton } from './button.tsx';
import { useHeld } from './held.ts';
import styles from './sortable.module.css';

const AFTER_A_NUDGE = { activationConstraint: { distance: 4 } };
const STEPS = new Map(Object.entries({ ArrowUp: -1, ArrowDown: 1 }));

// Tall items are told apart by the pointer, as their centres lie far from their grips.
const underPointer: CollisionDetection = (drag) => [...pointerWithin(drag), ...closestCenter(drag)];

interface SortableProps<Item> {
  label: string;
  items: readonly Item[];
  nameOf: (item: Item) => string;
  /** With the one that was moved, and all in their new order. */
  onMove: (id: string, ids: string[]) => unknown;
  /** Place `grip` in the item. It is dragged by mouse or finger, and takes the up and down arrows. */
  children: (item: Item, grip: ReactNode) => ReactNode;
}

export function Sortable<Item extends { id: string }>(props: SortableProps<Item>) {
  const { label, items, nameOf, onMove, children } = props;
  const [order, send] = useHeld({ id: '', ids: items.map(({ id }) => id) }, ({ id, ids }) => onMove(id, ids));
  const shown = items.toSorted((a, b) => order.ids.indexOf(a.id) - order.ids.indexOf(b.id));
  const ids = shown.map(({ id }) => id);
  function move(id: string, to: number) {
    const from = ids.indexOf(id);
    if (from >= 0 && to !== from && to in ids) send({ id, ids: arrayMove(ids, from, to) });
  }
  return (
    <DndContext
      sensors={[useSensor(PointerSensor, AFTER_A_NUDGE)]}
      collisionDetection={underPointer}
      onDragEnd={({ active, over }) => over && move(String(active.id), ids.indexOf(String(over.id)))}
    >
      <SortableContext items={ids} strategy={verticalListSortingStrategy}>
        <ol aria-label={label} className={styles.list}>
          {shown.map((item, index) => (
            <Entry key={item.id} id={item.id} name={nameOf(item)} onStep={(by) => move(item.id, index + by)}>
              {(grip) => children(item, grip)}
            </Entry>
          ))}
        </ol>
      </SortableContext>
    </DndContext>
  );
}

function Entry(props: {
  id: string;
  name: string;
  onStep: (by: number) => void;
  children: (grip: ReactNode) => ReactNode;
}) {
  const { setNodeRef, listeners, transform, transition, isDragging } = useSortable({ id: props.id });
  return (
    <li
      ref={setNodeRef}
      className={clsx(isDragging && styles.lifted)}
      style={{ transform: transform ? `translateY(${transform.y}px)` : undefined, transition }}
    >
      {props.children(
        <IconButton
          icon={GripVertical}
          label={`Move ${props.name}`}
          title="Drag, or press the up and down arrows"
          className={styles.grip}
          {...listeners}
          onKeyDown={(event) => {
            const by = STEPS.get(event.key);
            if (!by) return;
            event.preventDefault();
            props.onStep(by);
          }}
        />,
      )}
    </li>
  );
}
