import { useEffect, useLayoutEffect, useMemo, useRef, useState, type RefObject } from 'react';
import { clamped } from '../../ui/numbers.ts';
import { useSize } from '../../ui/size.ts';
import { useWheel } from '../../ui/wheel.ts';
import { stepOver } from './time.ts';

/** Room before the start and after the end, for the handles there. */
export const MARGIN = 16;
/** What is drawn changes only when the sheet has scrolled this far. */
const PAGE = 300;
const MOST_PIXELS_PER_SECOND = 1000;
/** Browsers lay out nothing much wider. */
const WIDEST = 8_000_000;

/** How time lies across the sheet. */
export interface Scale {
  seconds: number;
  pixelsPerSecond: number;
  /** The times between which anything needs drawing. */
  from: number;
  to: number;
  /** What dragged times snap to. */
  grid: number;
}

export const xOf = ({ pixelsPerSecond }: Scale, time: number) => MARGIN + time * pixelsPerSecond;

/** The time under the pointer, on an element as wide as the sheet. */
export function timeAt(
  { pixelsPerSecond }: Scale,
  { clientX, currentTarget }: { clientX: number; currentTarget: Element },
) {
  return (clientX - currentTarget.getBoundingClientRect().left - MARGIN) / pixelsPerSecond;
}

/** Follows the scrolling and size of a sheet, and zooms it, also by Ctrl with the wheel or a trackpad's pinch. */
export function useScale(scroller: RefObject<HTMLElement | null>, seconds: number) {
  const { width } = useSize(scroller);
  const [page, setPage] = useState(0);
  const [wanted, setWanted] = useState(0);
  const least = Math.max(1, width - 2 * MARGIN) / seconds;
  const most = Math.max(least, Math.min(MOST_PIXELS_PER_SECOND, WIDEST / seconds));
  const pixelsPerSecond = clamped(wanted, least, most);
  const anchor = useRef<{ time: number; offset: number }>(undefined);

  /** Keeps what is `offset` pixels from the left edge in its place. */
  function zoom(factor: number, offset = width / 2) {
    anchor.current = { time: (scroller.current!.scrollLeft + offset - MARGIN) / pixelsPerSecond, offset };
    const next = Math.min(most, pixelsPerSecond * factor);
    setWanted(next > least ? next : 0);
  }

  useLayoutEffect(() => {
    if (!anchor.current) return;
    scroller.current!.scrollLeft = MARGIN + anchor.current.time * pixelsPerSecond - anchor.current.offset;
    setPage(Math.floor(scroller.current!.scrollLeft / PAGE));
    anchor.current = undefined;
  }, [scroller, pixelsPerSecond]);

  useWheel(scroller, (event) => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoom(
      2 ** clamped(-event.deltaY / 100, -0.5, 0.5),
      event.clientX - scroller.current!.getBoundingClientRect().left,
    );
  });
  useEffect(() => {
    const sheet = scroller.current!;
    const follow = () => setPage(Math.floor(sheet.scrollLeft / PAGE));
    sheet.addEventListener('scroll', follow);
    return () => sheet.removeEventListener('scroll', follow);
  }, [scroller]);

  const scale = useMemo(
    (): Scale => ({
      seconds,
      pixelsPerSecond,
      from: Math.max(0, ((page - 1) * PAGE) / pixelsPerSecond),
      to: Math.min(seconds, ((page + 2) * PAGE + width) / pixelsPerSecond),
      grid: stepOver(6, pixelsPerSecond),
    }),
    [seconds, pixelsPerSecond, page, width],
  );
  return { scale, width, zoom, fits: pixelsPerSecond <= least, closest: pixelsPerSecond >= most };
}
