import { useEffect, useEffectEvent } from 'react';
import type { Frame } from '../../api/client/socket.ts';
import { MAX_STREAM_WIDTH } from '../../api/contract/socket.ts';
import { frameListeners, socket } from './connection.ts';

const widths = new Map<object, number>();

/** The engine draws nothing for a page that is hidden or shows no picture. */
function askForFrames(): void {
  const width = Math.min(MAX_STREAM_WIDTH, Math.max(0, ...widths.values()));
  socket.preview(width > 0 && !document.hidden ? { width } : { fps: 0 });
}
document.addEventListener('visibilitychange', askForFrames);

/** Hands over each frame of the live canvas, at least `width` pixels wide if the canvas is. */
export function useFrames(width: number, onFrame: (frame: Frame) => void): void {
  const handle = useEffectEvent(onFrame);
  useEffect(() => {
    const listener = (frame: Frame) => handle(frame);
    widths.set(listener, width);
    frameListeners.add(listener);
    askForFrames();
    return () => {
      widths.delete(listener);
      frameListeners.delete(listener);
      askForFrames();
    };
  }, [width]);
}
