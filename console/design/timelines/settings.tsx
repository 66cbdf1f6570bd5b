import type { InputOf } from '../../../api/client/client.ts';
import { DAY_SECONDS, SHORTEST_SECONDS } from '../../../engine/timelines/schema.ts';
import { write } from '../../link/writes.ts';
import { Dialog } from '../../ui/dialog.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import { FieldGrid } from '../../ui/layout.tsx';
import { snapped } from '../../ui/numbers.ts';
import { TICK, type Score, type Timeline } from './score.ts';
import { TimeField } from './time-field.tsx';

const ENDINGS = [
  { value: 'keep', label: 'Keep their last values' },
  { value: 'release', label: 'Go back to what is set' },
] as const;

interface SettingsProps {
  timeline: Timeline;
  score: Score;
  onChange: (score: Score) => void;
  onClose: () => void;
}

export function Settings({ timeline, score, onChange, onClose }: SettingsProps) {
  const { id, name, atEnd, timeCodeStart } = timeline;
  const update = (fields: Omit<InputOf<'update_timeline'>, 'id'>) =>
    write('update_timeline', { id, ...fields, allowLive: true });
  const shortest = Math.max(
    SHORTEST_SECONDS,
    snapped((score.cues.at(-1)?.time ?? 0) + TICK, TICK),
    ...score.tracks.map(({ keyframes }) => keyframes.at(-1)!.time),
  );
  return (
    <Dialog title="Timeline settings" onClose={onClose}>
      <TextField label="Name" value={name} onCommit={(name) => update({ name })} />
      <FieldGrid>
        <TimeField
          label="Length"
          hint="Such as 90 or 1:30"
          min={shortest}
          max={DAY_SECONDS}
          value={score.seconds}
          onCommit={(seconds) => onChange({ ...score, seconds })}
        />
        <TimeField
          label="Time code of its start"
          hint="Such as 1:00:00"
          max={DAY_SECONDS}
          value={timeCodeStart}
          onCommit={(timeCodeStart) => update({ timeCodeStart })}
        />
      </FieldGrid>
      <Select
        label="At the end, its tracks"
        value={atEnd}
        options={ENDINGS}
        onChange={(atEnd) => update({ atEnd })}
      />
    </Dialog>
  );
}
