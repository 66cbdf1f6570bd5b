import { useEffect, useEffectEvent, type RefObject } from 'react';

/** Unlike React's own handler, this one can keep the page from scrolling or zooming. */
export function useWheel(ref: RefObject<HTMLElement | null>, onWheel: (event: WheelEvent) => void): void {
  const handle = useEffectEvent(onWheel);
  useEffect(() => {
    const [element, listener] = [ref.current!, (event: WheelEvent) => handle(event)];
    element.addEventListener('wheel', listener, { passive: false });
    return () => element.removeEventListener('wheel', listener);
  }, [ref]);
}
