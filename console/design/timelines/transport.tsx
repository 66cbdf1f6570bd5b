import { Pause, Play, Radio, Repeat, SkipBack, Square } from 'lucide-react';
import { useRef } from 'react';
import { act } from '../../link/writes.ts';
import { IconButton } from '../../ui/button.tsx';
import { Badge, Row } from '../../ui/layout.tsx';
import { useShortcuts } from '../../ui/shortcuts.ts';
import { usePosition, useTransport, type Timing } from './position.ts';
import { formatTime } from './time.ts';
import styles from './timelines.module.css';

/** `beforePlay` saves what was just edited. */
export function Transport({ timing, beforePlay }: { timing: Timing; beforePlay: () => Promise<unknown> }) {
  const { id, seconds, loop } = timing;
  const { state = 'stopped', followsTimeCode = false } = useTransport(id) ?? {};
  const playing = state === 'playing';
  const clock = useRef<HTMLSpanElement>(null);
  usePosition(timing, (position) => {
    const text = formatTime(position, 1);
    if (clock.current!.textContent !== text) clock.current!.textContent = text;
  });

  const play = (followTimeCode: boolean) =>
    beforePlay().then(() => act('play_timeline', { id, followTimeCode }));
  const toggle = () => void (playing ? act('pause_timeline', { id }) : play(false));
  const stop = () => void act('stop_timeline', { id });
  useShortcuts({ space: toggle });

  return (
    <Row role="group" aria-label="Transport">
      <div className={styles.keys}>
        <IconButton
          icon={SkipBack}
          label="Back to the start"
          disabled={state === 'stopped'}
          onClick={() => void act('seek_timeline', { id, position: 0 })}
        />
        <IconButton
          tone="primary"
          icon={playing ? Pause : Play}
          label={playing ? 'Pause' : 'Play'}
          onClick={toggle}
        />
        <IconButton icon={Square} label="Stop" disabled={state === 'stopped'} onClick={stop} />
        <IconButton
          icon={Repeat}
          label="Loop"
          pressed={loop}
          onClick={() => void act('update_timeline', { id, loop: !loop, allowLive: true })}
        />
        <IconButton
          icon={Radio}
          label="Follow time code"
          pressed={followsTimeCode}
          onClick={() => (followsTimeCode ? stop() : void play(true))}
        />
      </div>
      <p className="figures">
        <span ref={clock} role="timer" className={styles.clock} />{' '}
        <span className="muted">/ {formatTime(seconds)}</span>
      </p>
      {followsTimeCode && (
        <Badge tone={playing ? 'live' : 'warn'}>
          {playing ? 'Following time code' : 'Waiting for time code'}
        </Badge>
      )}
    </Row>
  );
}
