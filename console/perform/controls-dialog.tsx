import { Learn } from '../design/look/learn.tsx';
import type { Target } from '../design/look/mappings.ts';
import { Dialog } from '../ui/dialog.tsx';
import styles from './controls.module.css';

const TARGETS: Record<string, Target> = {
  Go: { kind: 'operation', operation: 'step_cue', input: { direction: 'next' } },
  Back: { kind: 'operation', operation: 'step_cue', input: { direction: 'back' } },
  Blackout: { kind: 'parameter', address: 'master/blackout' },
  Dimmer: { kind: 'parameter', address: 'master/dimmer' },
  Speed: { kind: 'parameter', address: 'master/speed' },
  Hue: { kind: 'parameter', address: 'composition/hue' },
  Tap: { kind: 'operation', operation: 'tap_tempo' },
};

export function ControlsDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="MIDI and OSC" onClose={onClose}>
      <div>
        {Object.entries(TARGETS).map(([label, action]) => (
          <div key={label} className={styles.target}>
            {label} <Learn label={label} action={action} />
          </div>
        ))}
      </div>
      <p className="muted">To fire a cue from a pad, edit the cue.</p>
    </Dialog>
  );
}
