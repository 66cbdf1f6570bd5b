import { useLayoutEffect, useRef } from 'react';
import { useConnection, useLive } from '../link/connection.ts';
import styles from './cues.module.css';

/** How far the fade has come. The browser moves it, so it needs no word from the engine meanwhile. */
export function FadeBar() {
  const fade = useLive((live) => live.fade);
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (!fade || fade.waiting) return;
    const motion = ref.current!.animate(
      { scale: ['0 1', '1 1'] },
      { duration: fade.seconds * 1000, fill: 'both' },
    );
    const age = performance.now() - useConnection.getState().liveAt;
    motion.currentTime = (fade.seconds - fade.remainingSeconds) * 1000 + age;
    return () => motion.cancel();
  }, [fade]);
  if (!fade) return null;
  return (
    <div role="progressbar" aria-label={fade.waiting ? 'Waiting to start' : 'Fading'} className={styles.fade}>
      <div ref={ref} />
    </div>
  );
}
