import { useEffectEvent, useLayoutEffect } from 'react';
import type { Frame } from '../../api/client/socket.ts';
import { MAX_STREAM_WIDTH } from '../../api/contract/socket.ts';
import { frameListeners, socket } from './connection.ts';

const wishes = new Map<object, number | 'rig'>();

/** The engine draws nothing for a page that is hidden or shows no picture. A socket carries one view at a time. */
function askForFrames(): void {
  const widths = [...wishes.values()].filter((wish) => wish !== 'rig');
  if (wishes.size === 0 || document.hidden) socket.preview({ fps: 0 });
  else if (widths.length === 0) socket.preview({ view: 'rig' });
  else socket.preview({ width: Math.min(MAX_STREAM_WIDTH, Math.max(...widths)) });
}
document.addEventListener('visibilitychange', askForFrames);

/** Hands over each frame of the live canvas, at least so many pixels wide if the canvas is; or each of the LEDs. */
export function useFrames(wish: number | 'rig', onFrame: (frame: Frame) => void): void {
  const handle = useEffectEvent(onFrame);
  // A passive effect ends some time after its canvas has gone, and a frame may come in between.
  useLayoutEffect(() => {
    const listener = (frame: Frame) => (wish === 'rig') === (frame.leds !== undefined) && handle(frame);
    wishes.set(listener, wish);
    frameListeners.add(listener);
    askForFrames();
    return () => {
      wishes.delete(listener);
      frameListeners.delete(listener);
      askForFrames();
    };
  }, [wish]);
}
