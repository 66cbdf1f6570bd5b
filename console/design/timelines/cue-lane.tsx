import { Plus } from 'lucide-react';
import { useMemo, useState } from 'react';
import { IconButton } from '../../ui/button.tsx';
import { Chooser, cueLabel, useCueChoices, useCues } from '../chooser.tsx';
import { Lane, type LanePlace } from './lane.tsx';
import { freeTime, latestCueTime, withPoint, type CueEvent, type Score } from './score.ts';
import styles from './sheet.module.css';
import { formatTime } from './time.ts';

interface CueLaneProps extends LanePlace<CueEvent> {
  score: Score;
  playhead: () => number;
}

/** Each cue is a flag, which is at least as long as its fade and shows it as a slope. */
export function CueLane({ score, playhead, ...place }: CueLaneProps) {
  const { cues: events, seconds } = score;
  const { pixelsPerSecond } = place.scale;
  const cues = useCues();
  const byNumber = useMemo(() => new Map(cues?.map((cue) => [cue.number, cue])), [cues]);
  const [addingAt, setAddingAt] = useState<number>();
  const latest = latestCueTime(score);
  const add = (at?: { time: number }) => setAddingAt(freeTime(events, at?.time ?? playhead(), latest));

  function handleOf({ time, cue, fadeSeconds }: CueEvent, index: number) {
    const stored = byNumber.get(cue);
    const text = cueLabel(cue, stored?.name);
    const maxWidth = ((events[index + 1]?.time ?? seconds) - time) * pixelsPerSecond;
    const fade = (fadeSeconds ?? stored?.fadeSeconds ?? 0) * pixelsPerSecond;
    const style = { maxWidth, minWidth: Math.max(6, Math.min(fade, maxWidth)), '--fade': `${fade}px` };
    return { text, label: `${text} at ${formatTime(time)}`, className: styles.cue, style };
  }

  return (
    <>
      <Lane
        {...place}
        {...{ latest, handleOf }}
        label="Cues"
        distinct
        points={events}
        onAdd={add}
        header={
          <IconButton icon={Plus} label="Add cue" title="Add a cue at the playhead" onClick={() => add()} />
        }
      >
        {events.length === 0 && <p className={styles.hint}>Double-click to fire a cue at that time.</p>}
      </Lane>
      {addingAt !== undefined && (
        <Chooser
          title={`Fire a cue at ${formatTime(addingAt)}`}
          useChoices={useCueChoices}
          onChoose={([cue]) => place.onEdit(withPoint(events, { time: addingAt, cue: cue! }))}
          onClose={() => setAddingAt(undefined)}
        />
      )}
    </>
  );
}
