import { useLayoutEffect, useState, type RefObject } from 'react';

/** The size of an element's content in CSS pixels; 0 until it has been laid out. */
export function useSize(ref: RefObject<Element | null>): { width: number; height: number } {
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setSize(entry!.contentRect));
    observer.observe(ref.current!);
    return () => observer.disconnect();
  }, [ref]);
  return size;
}
