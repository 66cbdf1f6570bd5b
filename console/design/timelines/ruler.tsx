import { useRef, type KeyboardEvent, type PointerEvent, type RefObject } from 'react';
import { write } from '../../link/writes.ts';
import { useHeld } from '../../ui/held.ts';
import { clamped, snapped } from '../../ui/numbers.ts';
import { positionNow, usePosition, type Timing } from './position.ts';
import { timeAt, xOf, type Scale } from './scale.ts';
import styles from './sheet.module.css';
import { formatTime, stepOver } from './time.ts';

const LABEL_PIXELS = 72;

interface RulerProps {
  timing: Timing;
  scale: Scale;
  scroller: RefObject<HTMLElement | null>;
}

/** The times, their lines down the sheet, and the playhead. Pressing or dragging on it seeks. */
export function Ruler({ timing, scale, scroller }: RulerProps) {
  const ruler = useRef<HTMLDivElement>(null);
  const playhead = useRef<HTMLDivElement>(null);
  const lastX = useRef({ x: 0, scale });
  const [, seek] = useHeld(0, (position) => write('seek_timeline', { id: timing.id, position }));
  const seekTo = (time: number) => seek(clamped(snapped(time, scale.grid), 0, timing.seconds));

  usePosition(timing, (position) => {
    const x = xOf(scale, Math.max(0, position));
    playhead.current!.style.translate = `${x}px`;
    const second = String(Math.floor(position));
    if (ruler.current!.ariaValueNow !== second) ruler.current!.ariaValueNow = second;
    // The sheet turns its page with the playhead, unless the user is looking elsewhere.
    const { scrollLeft, clientWidth } = scroller.current!;
    const inSight = (at: number) => at >= scrollLeft && at <= scrollLeft + clientWidth;
    const last = lastX.current;
    const zoomed = last.scale.pixelsPerSecond !== scale.pixelsPerSecond;
    if (!zoomed && inSight(last.x) && !inSight(x)) scroller.current!.scrollLeft = x - clientWidth / 10;
    lastX.current = { x, scale };
  });

  function onKeyDown(event: KeyboardEvent) {
    const stride = scale.grid * (event.shiftKey ? 10 : 1);
    const now = positionNow(timing);
    const target = { ArrowLeft: now - stride, ArrowRight: now + stride, Home: 0, End: Infinity }[event.key];
    if (target === undefined) return;
    event.preventDefault();
    seekTo(target);
  }

  function onPointer(event: PointerEvent) {
    if (event.type === 'pointerdown' && event.button === 0)
      event.currentTarget.setPointerCapture(event.pointerId);
    if (event.currentTarget.hasPointerCapture(event.pointerId)) seekTo(timeAt(scale, event));
  }

  const step = stepOver(LABEL_PIXELS, scale.pixelsPerSecond);
  const first = Math.ceil(scale.from / step);
  const times = Array.from(
    { length: Math.floor(scale.to / step) - first + 1 },
    (_, index) => (first + index) * step,
  );
  return (
    <>
      <div
        ref={ruler}
        role="slider"
        tabIndex={0}
        aria-label="Playhead"
        aria-valuemin={0}
        aria-valuemax={timing.seconds}
        className={styles.ruler}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
        onKeyDown={onKeyDown}
      >
        {times.map((time) => (
          <span key={time} style={{ left: xOf(scale, time) }}>
            {(scale.seconds - time) * scale.pixelsPerSecond > LABEL_PIXELS / 2 && formatTime(time)}
          </span>
        ))}
      </div>
      {times.map((time) => (
        <div key={time} className={styles.line} style={{ left: xOf(scale, time) }} />
      ))}
      <div ref={playhead} className={styles.playhead} />
    </>
  );
}
