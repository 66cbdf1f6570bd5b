import { useRef, useState, type PointerEvent } from 'react';
import type { Box } from '../../../engine/rig/box-schema.ts';
import { commitTyping } from '../../ui/fields.tsx';
import {
  boundsOf,
  carried,
  cornersOf,
  frameAround,
  holds,
  moved,
  resized,
  turnedBy,
  type Point,
} from './boxes.ts';
import type { View } from './draw.ts';
import type { Moves, Placed, Placement } from './placement.ts';

export interface Editor {
  placement: Placement;
  moves: Moves;
  selection: Placed[];
  select: (ids: string[]) => void;
}

/** A corner or the middle of a side, or the knob that turns. */
export type Grip = Point | 'turn';

interface Drag {
  start: Point;
  started?: true;
  move: (to: Point, event: PointerEvent) => void;
  drop?: (at: Point) => void;
  /** For a press that never moved. */
  tap?: () => void;
}

const STILL_WITHIN = { mouse: 3, touch: 8 };
const TURN_STEP = 15;

/** Gives a function that shows `fixtures` wherever `change` takes the frame around them. */
export function reshaper(moves: Moves, fixtures: Placed[]) {
  const boxes = fixtures.map(moves.boxOf);
  const frame = frameAround(boxes);
  return (change: (frame: Box) => Box) => {
    const next = change(frame);
    moves.show(new Map(fixtures.map(({ id }, index) => [id, carried(boxes[index]!, frame, next)])));
  };
}

/**
 * A mouse drags any fixture, and draws a net on the ground. A finger drags only what is selected, so that looking
 * around moves nothing on the real rig.
 */
export function useGestures(editor: Editor, view: View, setView: (view: View, around?: Point) => void) {
  const { placement, moves, selection, select } = editor;
  const drag = useRef<Drag>(undefined);
  const fingers = useRef(new Map<number, Point>());
  const [net, setNet] = useState<Box>();
  const onCanvas = ({ x, y }: Point) => ({ x: (x - view.x) / view.scale, y: (y - view.y) / view.scale });

  function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
    const { left, top } = currentTarget.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** The smallest, so that what lies on a wall can be reached; of equals, one that is hit and not only near. */
  function fixtureAt(point: Point, among: Placed[], margin: number): Placed | undefined {
    const area = ({ box }: Placed) => box.width * box.height;
    const at = onCanvas(point);
    const near = among.filter((each) => holds(moves.boxOf(each), at, margin / view.scale));
    const under = near.filter((each) => holds(moves.boxOf(each), at, 0));
    return [...under, ...near].sort((a, b) => area(a) - area(b))[0];
  }

  function editing(start: Point, fixtures: Placed[], grip: Grip | undefined): Drag['move'] {
    const reshape = reshaper(moves, fixtures);
    return (to, { altKey }) => {
      const snap = altKey ? Number : Math.round;
      const by = { x: (to.x - start.x) / view.scale, y: (to.y - start.y) / view.scale };
      reshape((frame) => {
        if (grip === 'turn') return turnedBy(frame, onCanvas(start), onCanvas(to), altKey ? 1 : TURN_STEP);
        return grip ? resized(frame, grip, by, snap) : moved(frame, by, snap);
      });
    };
  }

  function netting(start: Point, kept: string[]): Drag {
    function drop(end: Point) {
      const area = boundsOf([start, end].map(onCanvas));
      const caught = placement.fixtures.filter(({ box }) =>
        cornersOf(box).every((corner) => holds(area, corner, 0)),
      );
      select([...new Set([...kept, ...caught.map(({ id }) => id)])]);
    }
    return { start, move: (to) => setNet(boundsOf([start, to])), drop };
  }

  function pinching(start: Point): Drag {
    const measure = () => {
      const { x, y, width, height } = boundsOf(fingers.current.values());
      return { x: x + width / 2, y: y + height / 2, span: Math.hypot(width, height) || 1 };
    };
    const first = measure();
    function move() {
      const { x, y, span } = measure();
      setView(
        { x: view.x + x - first.x, y: view.y + y - first.y, scale: (view.scale * span) / first.span },
        { x, y },
      );
    }
    return { start, started: true, move };
  }

  function dragFrom(event: PointerEvent, start: Point): Drag {
    const touch = event.pointerType === 'touch';
    const pan = (to: Point) => setView({ ...view, x: view.x + to.x - start.x, y: view.y + to.y - start.y });
    if (event.button !== 0) return { start, move: pan };
    const { grip } = (event.target as HTMLElement).dataset;
    if (grip) return { start, move: editing(start, selection, JSON.parse(grip) as Grip) };

    const margin = touch ? 14 : 4;
    const hit = fixtureAt(start, placement.fixtures, margin);
    const ids = selection.map(({ id }) => id);
    if (event.shiftKey || event.ctrlKey || event.metaKey) {
      const tap = () =>
        hit && select(ids.includes(hit.id) ? ids.filter((id) => id !== hit.id) : [...ids, hit.id]);
      return { ...netting(start, ids), tap };
    }
    const tap = () => select(hit ? [hit.id] : []);
    const onSelection = touch ? fixtureAt(start, selection, margin) : hit && ids.includes(hit.id);
    if (onSelection) return { start, move: editing(start, selection, undefined), tap };
    if (touch) return { start, move: pan, tap };
    if (!hit) return { ...netting(start, []), tap };
    tap();
    return { start, move: editing(start, [hit], undefined) };
  }

  function release(event: PointerEvent, finished: boolean) {
    fingers.current.delete(event.pointerId);
    const last = drag.current;
    drag.current = undefined;
    setNet(undefined);
    if (!last) return;
    if (!finished) return moves.cancel();
    if (last.started) last.drop?.(pointOf(event));
    else last.tap?.();
    moves.store();
  }

  const handlers = {
    onPointerDown(event: PointerEvent) {
      commitTyping();
      const start = pointOf(event);
      event.currentTarget.setPointerCapture(event.pointerId);
      fingers.current.set(event.pointerId, start);
      if (fingers.current.size > 1) moves.cancel();
      drag.current = fingers.current.size > 1 ? pinching(start) : dragFrom(event, start);
    },
    onPointerMove(event: PointerEvent) {
      const now = drag.current;
      if (!now) return;
      const to = pointOf(event);
      fingers.current.set(event.pointerId, to);
      const still = STILL_WITHIN[event.pointerType === 'touch' ? 'touch' : 'mouse'];
      if (Math.hypot(to.x - now.start.x, to.y - now.start.y) > still) now.started = true;
      if (now.started) now.move(to, event);
    },
    onPointerUp: (event: PointerEvent) => release(event, true),
    onPointerCancel: (event: PointerEvent) => release(event, false),
  };
  return { handlers, net };
}
