import { useEffect, useEffectEvent, useLayoutEffect } from 'react';
import { useConnection, useLive } from '../../link/connection.ts';
import type { Timeline } from './score.ts';

export type Timing = Pick<Timeline, 'id' | 'seconds' | 'loop'>;

/** Undefined while it is stopped. */
export const useTransport = (id: string) =>
  useLive(({ timelines }) => timelines.find((each) => each.id === id));

/** The engine's last word, carried on by this page's clock while it plays. */
export function positionNow({ id, seconds, loop }: Timing): number {
  const { live, liveAt } = useConnection.getState();
  const transport = live!.timelines.find((each) => each.id === id);
  if (transport?.state !== 'playing') return transport?.position ?? 0;
  const elapsed = transport.position! + (performance.now() - liveAt) / 1000;
  return loop && !transport.followsTimeCode ? elapsed % seconds : Math.min(elapsed, seconds);
}

/** Calls `draw` after every render, and in every frame while it plays. */
export function usePosition(timing: Timing, draw: (position: number) => void): void {
  const playing = useTransport(timing.id)?.state === 'playing';
  const update = useEffectEvent(() => draw(positionNow(timing)));
  useEffect(() => update());
  // It has to stop the moment that the elements go, which a passive effect does not.
  useLayoutEffect(() => {
    if (!playing) return;
    let frame = requestAnimationFrame(function next() {
      update();
      frame = requestAnimationFrame(next);
    });
    return () => cancelAnimationFrame(frame);
  }, [playing]);
}
