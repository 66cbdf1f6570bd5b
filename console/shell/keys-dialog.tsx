import { Fragment } from 'react';
import { Dialog } from '../ui/dialog.tsx';
import styles from './app.module.css';

const KEYS = {
  Everywhere: [
    ['B', 'Blackout'],
    ['P, D, R, S', 'Perform, Design, Rig, System'],
    ['Ctrl+Z, Ctrl+Shift+Z', 'Undo, redo'],
  ],
  Perform: [
    ['Space, Shift+Space', 'Go, back'],
    ['1 to 9, 0', 'The first ten cues in the grid'],
    ['← →', 'Page'],
    ['↑ ↓', 'Dimmer'],
    ['T', 'Tap the tempo'],
    ['C', 'Cruise Control'],
    ['V', 'Canvas or LEDs'],
  ],
  'Designing a look': [['/', 'Search the library']],
  'On a timeline': [
    ['Space', 'Play, pause'],
    ['+, −, Ctrl+wheel', 'Zoom'],
    ['Arrows', 'Move a cue or keyframe; finely with Shift'],
    ['Page Up, Page Down', 'The one before, the next'],
    ['Enter, Delete', 'Add one at the playhead, remove it'],
  ],
  'In shader code': [
    ['Ctrl+S, Ctrl+F', 'Save, find'],
    ['Escape, then Tab', 'Leave the editor'],
  ],
  'Rig layout': [
    ['Arrows, with Shift', 'Move by 1 pixel, by 10'],
    ['[ ] and , .', 'Turn; shrink and grow'],
    ['Ctrl+A, Ctrl+D, Delete', 'Select all, duplicate, delete'],
    ['+, −, 0', 'Zoom in, out, to everything'],
    ['Alt', 'Drag without snapping'],
  ],
  'On a slider': [
    ['Arrows, Home, End', 'Move it'],
    ['Shift', 'Finely, also while dragging'],
    ['Backspace, double click', 'Back to normal'],
  ],
};

export function KeysDialog({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      {Object.entries(KEYS).map(([where, keys]) => (
        <Fragment key={where}>
          <h3>{where}</h3>
          <dl className={styles.keys}>
            {keys.map(([key, does]) => (
              <Fragment key={key}>
                <dt>{key}</dt>
                <dd className="muted">{does}</dd>
              </Fragment>
            ))}
          </dl>
        </Fragment>
      ))}
    </Dialog>
  );
}
