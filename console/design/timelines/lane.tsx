import {
  useLayoutEffect,
  useRef,
  type CSSProperties,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { commitTyping } from '../../ui/fields.tsx';
import { clamped, snapped } from '../../ui/numbers.ts';
import { timeAt, xOf, type Scale } from './scale.ts';
import { withoutPoint, withPoint, type Edited } from './score.ts';
import styles from './sheet.module.css';

/** More would lie on top of each other. */
const MOST_HANDLES = 250;
/** A press that moves less is a click. */
const SLACK_PIXELS = 4;

/** What the sheet gives each of its lanes. */
export interface LanePlace<Point> {
  scale: Scale;
  selected: number | undefined;
  onSelect: (index: number) => void;
  onEdit: (edited: Edited<Point>) => void;
  onDragging: (dragging: boolean) => void;
}

interface LaneProps<Point> extends LanePlace<Point> {
  label: string;
  header: ReactNode;
  points: Point[];
  latest: number;
  /** No two points may share a time. */
  distinct?: boolean;
  handleOf: (
    point: Point,
    index: number,
  ) => { label: string; className?: string; style?: CSSProperties; text?: string };
  /** The point moved up by a share of the lane's height, or by presses of a key. */
  raised?: (point: Point, by: { share: number } | { presses: number }) => Point;
  /** With no place, at the playhead. The level runs from 0 at the bottom to 1. */
  onAdd: (place?: { time: number; level: number }) => void;
  children?: ReactNode;
}

/** Points along the ruler, which are selected, dragged, added and deleted by pointer or keyboard. */
export function Lane<Point extends { time: number }>(props: LaneProps<Point>) {
  const { scale, points, selected, onSelect, onEdit, onAdd, raised = (point) => point } = props;
  const area = useRef<HTMLDivElement>(null);
  const drag = useRef<{ index: number; time: number; x: number; y: number; from?: Point[] }>(undefined);
  const keepsFocus = useRef(false);
  useLayoutEffect(() => {
    if (!keepsFocus.current) return;
    keepsFocus.current = false;
    area.current!.querySelector<HTMLElement>('[aria-pressed=true]')?.focus();
  });

  function move(from: Point[], index: number, point: Point, time: number) {
    const moved = { ...point, time: clamped(time, 0, props.latest) };
    if (props.distinct && from.some((other, at) => at !== index && other.time === moved.time)) return;
    keepsFocus.current = true;
    onEdit(withPoint(from, moved, index));
  }

  const gridOf = ({ shiftKey }: { shiftKey: boolean }) => scale.grid / (shiftKey ? 10 : 1);

  function press(event: PointerEvent, index: number) {
    if (event.button !== 0) return;
    commitTyping();
    // The handles change places as they pass each other, and the lane stays.
    area.current!.setPointerCapture(event.pointerId);
    const { clientX: x, clientY: y } = event;
    drag.current = { index, x, y, time: timeAt(scale, { clientX: x, currentTarget: area.current! }) };
    onSelect(index);
  }

  function follow(event: PointerEvent) {
    const held = drag.current;
    if (!held) return;
    const [across, up] = [event.clientX - held.x, held.y - event.clientY];
    if (!held.from && Math.hypot(across, up) < SLACK_PIXELS) return;
    const point = (held.from ??= points)[held.index];
    if (!point) return;
    props.onDragging(true);
    // A drag along one axis leaves the other exactly as it is.
    const time =
      Math.abs(across) < SLACK_PIXELS
        ? point.time
        : snapped(point.time + timeAt(scale, event) - held.time, gridOf(event));
    const lifted =
      Math.abs(up) < SLACK_PIXELS ? point : raised(point, { share: up / area.current!.clientHeight });
    move(held.from, held.index, lifted, time);
  }

  function onKeyDown(event: KeyboardEvent, index: number) {
    const point = points[index]!;
    const shift = (way: number) =>
      move(points, index, point, snapped(point.time + way * gridOf(event), 0.001));
    const lift = (way: number) =>
      move(points, index, raised(point, { presses: way * (event.shiftKey ? 1 : 5) }), point.time);
    const select = (to: number) => onSelect(clamped(to, 0, points.length - 1));
    const remove = () => onEdit(withoutPoint(points, index));
    const action = {
      ArrowLeft: () => shift(-1),
      ArrowRight: () => shift(1),
      ArrowUp: () => lift(1),
      ArrowDown: () => lift(-1),
      PageUp: () => select(index - 1),
      PageDown: () => select(index + 1),
      Home: () => select(0),
      End: () => select(Infinity),
      Delete: remove,
      Backspace: remove,
      Enter: () => onAdd(),
    }[event.key];
    if (!action) return;
    event.preventDefault();
    keepsFocus.current = true;
    action();
  }

  const inSight = [...points.keys()].filter(
    (index) => points[index]!.time >= scale.from && points[index]!.time <= scale.to,
  );
  const crowded = inSight.length > MOST_HANDLES;
  const tabStop = selected !== undefined && points[selected] ? selected : (inSight[0] ?? 0);
  const shown =
    points.length === 0 ? [] : [...new Set([...(crowded ? [] : inSight), tabStop])].sort((a, b) => a - b);
  return (
    <div role="group" aria-label={props.label} className={styles.lane}>
      <header>
        <h3 className="ellipsis" title={props.label}>
          {props.label}
        </h3>
        {props.header}
      </header>
      <div
        ref={area}
        className={styles.area}
        onPointerMove={follow}
        onLostPointerCapture={({ target }) => {
          if (target !== area.current) return;
          drag.current = undefined;
          props.onDragging(false);
        }}
        onDoubleClick={(event) => {
          if (document.elementFromPoint(event.clientX, event.clientY)?.closest('button')) return;
          const { bottom, height } = event.currentTarget.getBoundingClientRect();
          const time = clamped(snapped(timeAt(scale, event), gridOf(event)), 0, props.latest);
          keepsFocus.current = true;
          onAdd({ time, level: (bottom - event.clientY) / height });
        }}
      >
        {props.children}
        {crowded && <p className={styles.hint}>Zoom in to edit these.</p>}
        {shown.map((index) => {
          const { label, className, style, text } = props.handleOf(points[index]!, index);
          return (
            <button
              key={index}
              type="button"
              aria-label={label}
              title={label}
              aria-pressed={index === selected}
              tabIndex={index === tabStop ? 0 : -1}
              className={className}
              style={{ ...style, left: xOf(scale, points[index]!.time) }}
              onFocus={() => onSelect(index)}
              onPointerDown={(event) => press(event, index)}
              onKeyDown={(event) => onKeyDown(event, index)}
            >
              {text}
            </button>
          );
        })}
      </div>
    </div>
  );
}
