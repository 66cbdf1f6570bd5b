import { SkipBack } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useConnection, useLive } from '../link/connection.ts';
import { usePicture } from '../link/pictures.ts';
import { act } from '../link/writes.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { Picture } from '../ui/picture.tsx';
import { useShortcuts } from '../ui/shortcuts.ts';
import styles from './controls.module.css';
import { CUE_LOOKS } from './cue-tile.tsx';

const step = (direction: 'next' | 'back') => void act('step_cue', { direction });

export function NextCue({ className }: { className?: string }) {
  const next = useLive(({ nextCue }) => nextCue);
  const queued = useLive(({ queuedCue }) => queuedCue);
  useShortcuts({ space: () => next && step('next'), 'shift+space': () => step('back') });
  return (
    <section aria-label="Next cue" className={`${styles.next} ${className}`}>
      {next ? <Preview key={next.number} number={next.number} /> : <Picture bitmap={undefined} />}
      <div>
        <p className="muted ellipsis">
          Next
          {queued && (
            <Countdown
              number={queued.number === next?.number ? undefined : queued.number}
              seconds={queued.inSeconds}
            />
          )}
        </p>
        <p className={`${styles.name} ellipsis`}>
          {next ? (
            <>
              <b className="figures">{next.number}</b> {next.name}
            </>
          ) : (
            <span className="muted">No further cue</span>
          )}
        </p>
        <div className={styles.go}>
          <IconButton
            tone="plain"
            icon={SkipBack}
            label="Back"
            title="Back (Shift+Space)"
            onClick={() => step('back')}
          />
          <Button tone="primary" title="Go (Space)" disabled={!next} onClick={() => step('next')}>
            Go
          </Button>
        </div>
      </div>
    </section>
  );
}

/** Drawn on the wall's own canvas, unlike the thumbnail that stands in until then. */
function Preview({ number }: { number: number }) {
  const { data } = usePicture('preview_look', { number, width: 384, spanSeconds: 0 }, 0, [
    ...CUE_LOOKS,
    'rig.canvas',
  ]);
  const thumbnail = usePicture('get_thumbnail', { cue: number }, 0, CUE_LOOKS).data;
  return <Picture bitmap={data ?? thumbnail} />;
}

function Countdown({ number, seconds }: { number: number | undefined; seconds: number }) {
  const since = useConnection(({ liveAt }) => liveAt);
  const [now, setNow] = useState(since);
  useEffect(() => {
    const timer = setInterval(() => setNow(performance.now()), 250);
    return () => clearInterval(timer);
  }, []);
  const left = Math.max(0, Math.ceil(seconds - Math.max(0, now - since) / 1000));
  return (
    <span className="figures">
      {number === undefined ? '' : ` · cue ${number}`} in {left} s
    </span>
  );
}
