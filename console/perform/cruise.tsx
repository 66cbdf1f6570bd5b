import { Pause, Play, Shuffle, SkipForward, Square } from 'lucide-react';
import { useLive } from '../link/connection.ts';
import { act, write } from '../link/writes.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { NumberField } from '../ui/fields.tsx';
import { Panel } from '../ui/layout.tsx';
import { useShortcuts } from '../ui/shortcuts.ts';
import styles from './controls.module.css';
import { IntervalField } from './interval-field.tsx';

const steer = (action: 'start' | 'pause' | 'resume' | 'skip' | 'stop') =>
  void act('set_cruise_control', { action });

export function Cruise({ className }: { className?: string }) {
  const { state, every, order, fadeSeconds } = useLive(({ cruiseControl }) => cruiseControl);
  const toggle = () => steer(({ off: 'start', playing: 'pause', paused: 'resume' } as const)[state]);
  useShortcuts({ c: toggle });
  return (
    <Panel
      title="Cruise Control"
      className={className}
      tools={
        <>
          <IconButton
            icon={Shuffle}
            label="Shuffle"
            pressed={order === 'shuffle'}
            onClick={() =>
              void act('set_cruise_control', { order: order === 'shuffle' ? 'in-order' : 'shuffle' })
            }
          />
          <IconButton
            icon={SkipForward}
            label="Skip"
            disabled={state === 'off'}
            onClick={() => steer('skip')}
          />
          <IconButton icon={Square} label="Stop" disabled={state === 'off'} onClick={() => steer('stop')} />
          <Button
            icon={state === 'playing' ? Pause : Play}
            data-live={state === 'playing' || undefined}
            className={styles.cruising}
            onClick={toggle}
          >
            {{ off: 'Start', playing: 'Pause', paused: 'Resume' }[state]}
          </Button>
        </>
      }
    >
      <div className={styles.pace}>
        <IntervalField
          label="Every"
          value={every}
          onChange={(interval) => write('set_cruise_control', { every: interval! })}
        />
        <NumberField
          label="Fade, seconds"
          placeholder="Each cue’s own"
          min={0}
          value={fadeSeconds ?? undefined}
          onCommit={(seconds) => write('set_cruise_control', { fadeSeconds: seconds })}
          onClear={() => write('set_cruise_control', { fadeSeconds: null })}
        />
      </div>
    </Panel>
  );
}
