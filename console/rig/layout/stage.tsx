import { Maximize, Route, ZoomIn, ZoomOut } from 'lucide-react';
import { useLayoutEffect, useMemo, useRef, useState, type CSSProperties } from 'react';
import type { Box } from '../../../engine/rig/box-schema.ts';
import { IconButton } from '../../ui/button.tsx';
import { Panel } from '../../ui/layout.tsx';
import { clamped } from '../../ui/numbers.ts';
import { LivePicture } from '../../ui/picture.tsx';
import { useShortcuts } from '../../ui/shortcuts.ts';
import { useSize } from '../../ui/size.ts';
import { useWheel } from '../../ui/wheel.ts';
import { boundsOf, CORNERS, frameAround, type Point } from './boxes.ts';
import { drawScene, type View } from './draw.ts';
import { useGestures, type Editor, type Grip } from './gestures.ts';
import styles from './layout.module.css';

/** Room for the handles of a fixture that fills the canvas. */
const MARGIN = { x: 24, y: 48 };
const ZOOM_STEP = 1.5;
const LARGEST_SCALE = 400;
/** A side shorter than this has no room for a handle between its corners. */
const LEAST_GRIPPED_SIDE = 36;

function onScreen({ x, y, width, height, rotation }: Box, view: View): CSSProperties {
  const { scale } = view;
  return {
    left: view.x + x * scale,
    top: view.y + y * scale,
    width: width * scale,
    height: height * scale,
    rotate: `${rotation}deg`,
  };
}

function Handles({ frame, view, stretches }: { frame: Box; view: View; stretches: boolean }) {
  const grips: Grip[] = [...CORNERS, 'turn'];
  const roomy = Math.max(frame.width, frame.height) * view.scale > LEAST_GRIPPED_SIDE;
  if (stretches && roomy) grips.push({ x: -1, y: 0 }, { x: 1, y: 0 }, { x: 0, y: -1 }, { x: 0, y: 1 });
  return (
    <div className={styles.frame} style={onScreen(frame, view)}>
      {grips.map((grip) => (
        <i
          key={JSON.stringify(grip)}
          data-grip={JSON.stringify(grip)}
          className={grip === 'turn' ? styles.knob : undefined}
          style={grip === 'turn' ? undefined : ({ '--x': grip.x, '--y': grip.y } as CSSProperties)}
        />
      ))}
    </div>
  );
}

export function Stage({ editor }: { editor: Editor }) {
  const { placement, moves, selection } = editor;
  const ref = useRef<HTMLDivElement>(null);
  const overlay = useRef<HTMLCanvasElement>(null);
  const { width, height } = useSize(ref);
  const [wiring, setWiring] = useState(true);
  const [ownView, setOwnView] = useState<View>();
  const canvas = boundsOf([
    { x: 0, y: 0 },
    { x: placement.canvas.width, y: placement.canvas.height },
  ]);

  function fitting(area: Box): View {
    const scale = Math.max(
      1e-3,
      Math.min((width - 2 * MARGIN.x) / area.width, (height - 2 * MARGIN.y) / area.height),
    );
    return {
      scale,
      x: width / 2 - scale * (area.x + area.width / 2),
      y: height / 2 - scale * (area.y + area.height / 2),
    };
  }
  const whole = fitting(canvas);
  const view = ownView ?? whole;

  /** With `around`, the scale is a wish, and that point stays where it is. */
  function setView(next: View, around?: Point) {
    if (!around) return setOwnView(next);
    const scale = Math.min(Math.max(LARGEST_SCALE, whole.scale), Math.max(whole.scale / 20, next.scale));
    const shift = (axis: 'x' | 'y') => around[axis] - ((around[axis] - next[axis]) * scale) / view.scale;
    setOwnView({ scale, x: shift('x'), y: shift('y') });
  }
  const zoom = (factor: number, around = { x: width / 2, y: height / 2 }) =>
    setView({ ...view, scale: view.scale * factor }, around);

  function showAll() {
    const all = frameAround([canvas, ...placement.fixtures.map(({ box }) => box)]);
    setOwnView(all.width > canvas.width + 1 || all.height > canvas.height + 1 ? fitting(all) : undefined);
  }
  useShortcuts({
    '+': () => zoom(ZOOM_STEP),
    '=': () => zoom(ZOOM_STEP),
    '-': () => zoom(1 / ZOOM_STEP),
    0: showAll,
  });

  useWheel(ref, (event) => {
    event.preventDefault();
    const { left, top } = ref.current!.getBoundingClientRect();
    // A pinch on a touchpad comes as small steps with Ctrl.
    const steps = clamped(event.deltaY / (event.ctrlKey ? 40 : 200), -1, 1);
    zoom(ZOOM_STEP ** -steps, { x: event.clientX - left, y: event.clientY - top });
  });

  const selected = useMemo(() => new Set(selection.map(({ id }) => id)), [selection]);
  const density = Math.min(2, devicePixelRatio);
  const { x, y, scale } = view;
  useLayoutEffect(() => {
    const scene = { placement, boxes: moves.boxes, selected, view: { x, y, scale }, wiring };
    if (width > 0 && height > 0) drawScene(overlay.current!.getContext('2d')!, scene, density);
  }, [placement, moves.boxes, selected, x, y, scale, wiring, width, height, density]);

  const { handlers, net } = useGestures(editor, view, setView);
  return (
    <Panel
      title="Canvas"
      flush
      className={styles.stagePanel}
      tools={
        <>
          <IconButton
            icon={Route}
            label="Show all wiring"
            pressed={wiring}
            onClick={() => setWiring(!wiring)}
          />
          <IconButton icon={ZoomOut} label="Zoom out" onClick={() => zoom(1 / ZOOM_STEP)} />
          <IconButton icon={ZoomIn} label="Zoom in" onClick={() => zoom(ZOOM_STEP)} />
          <IconButton icon={Maximize} label="Show everything" onClick={showAll} />
        </>
      }
    >
      <div
        ref={ref}
        role="application"
        aria-label="The fixtures on the canvas. Arrow keys move those that are selected"
        tabIndex={0}
        className={styles.stage}
        onContextMenu={(event) => event.preventDefault()}
        {...handlers}
      >
        <div className={styles.picture} style={onScreen(canvas, view)}>
          <LivePicture />
        </div>
        <canvas
          ref={overlay}
          aria-hidden
          width={Math.ceil(width * density)}
          height={Math.ceil(height * density)}
        />
        {selection.length > 0 && (
          <Handles
            frame={frameAround(selection.map(moves.boxOf))}
            view={view}
            stretches={selection.length === 1}
          />
        )}
        {net && <div className={styles.net} style={onScreen(net, { x: 0, y: 0, scale: 1 })} />}
      </div>
    </Panel>
  );
}
