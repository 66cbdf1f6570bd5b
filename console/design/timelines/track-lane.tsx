import { Plus, Trash2 } from 'lucide-react';
import { useMemo } from 'react';
import { MAX_KEYFRAMES, type Keyframe, type Track } from '../../../engine/timelines/schema.ts';
import { IconButton } from '../../ui/button.tsx';
import { Badge } from '../../ui/layout.tsx';
import { clamped } from '../../ui/numbers.ts';
import { Lane, type LanePlace } from './lane.tsx';
import { xOf, type Scale } from './scale.ts';
import {
  freeTime,
  parameterLabel,
  rangeOf,
  roundValue,
  valueBetween,
  valueStep,
  withPoint,
  type Parameter,
  type Range,
} from './score.ts';
import styles from './sheet.module.css';
import { formatTime } from './time.ts';

const SAMPLE_PIXELS = 4;

const levelOf = ({ min, max }: Pick<Range, 'min' | 'max'>, value: number) =>
  clamped((value - min) / (max - min || 1), 0, 1);

/** The corners of the line, in pixels from the first time that is drawn, and in percent from the top. */
function cornersOf(
  keyframes: Keyframe[],
  range: Pick<Range, 'min' | 'max'>,
  { from, to, pixelsPerSecond }: Scale,
): string {
  const corners: string[] = [];
  const add = (time: number, value: number) =>
    corners.push(
      `${((clamped(time, from, to) - from) * pixelsPerSecond).toFixed(1)},${(100 - 100 * levelOf(range, value)).toFixed(1)}`,
    );
  const stride = SAMPLE_PIXELS / pixelsPerSecond;
  const first = Math.max(
    0,
    keyframes.findLastIndex(({ time }) => time <= from),
  );
  let last = keyframes[first]!;
  add(from, last.value);
  for (const next of keyframes.slice(first + 1)) {
    if (last.time > to) break;
    add(last.time, last.value);
    for (let time = Math.max(last.time, from); time < Math.min(next.time, to + stride); time += stride) {
      add(time, valueBetween(last, next, time));
    }
    if (next.curve === 'step') add(next.time, last.value);
    last = next;
  }
  add(last.time, last.value);
  add(to, last.value);
  return corners.join(' ');
}

function valueAt(keyframes: Keyframe[], time: number): number {
  const before = keyframes.findLast((each) => each.time <= time);
  const after = keyframes.find((each) => each.time > time);
  return before && after ? valueBetween(before, after, time) : (before ?? after)!.value;
}

interface TrackLaneProps extends LanePlace<Keyframe> {
  track: Track;
  parameter: Parameter | undefined;
  /** It is known to drive nothing. */
  idle: boolean;
  playhead: () => number;
}

export function TrackLane({ track, parameter, idle, playhead, ...place }: TrackLaneProps) {
  const { scale, onEdit } = place;
  const { keyframes, address } = track;
  const range = rangeOf(track, parameter);
  const { min, max } = range;
  const label = parameter ? parameterLabel(parameter) : address;
  const corners = useMemo(() => cornersOf(keyframes, { min, max }, scale), [keyframes, min, max, scale]);
  const width = Math.max(1, (scale.to - scale.from) * scale.pixelsPerSecond);

  function add(at?: { time: number; level: number }) {
    if (keyframes.length >= MAX_KEYFRAMES) return;
    const time = at?.time ?? freeTime(keyframes, playhead(), scale.seconds);
    const value = roundValue(range, at ? min + at.level * (max - min) : valueAt(keyframes, time));
    onEdit(withPoint(keyframes, { time, value, curve: range.whole ? 'step' : 'linear' }));
  }

  function raised(keyframe: Keyframe, by: { share: number } | { presses: number }): Keyframe {
    const rise =
      'share' in by
        ? by.share * (max - min)
        : range.whole
          ? Math.sign(by.presses)
          : by.presses * valueStep(range);
    const menu = range.options?.toSorted((a, b) => a - b);
    const next = 'presses' in by ? menu?.[menu.indexOf(keyframe.value) + rise] : undefined;
    return { ...keyframe, value: next ?? roundValue(range, keyframe.value + rise) };
  }

  return (
    <Lane
      {...place}
      {...{ label, raised }}
      points={keyframes}
      latest={scale.seconds}
      onAdd={add}
      handleOf={({ time, value }) => ({
        label: `${value} at ${formatTime(time)}`,
        className: styles.keyframe,
        style: { top: `${100 - levelOf(range, value) * 100}%` },
      })}
      header={
        <>
          {idle ? (
            <Badge tone="warn">Drives nothing now</Badge>
          ) : (
            <span className={styles.range}>{`${min} to ${max}`}</span>
          )}
          <IconButton
            icon={Plus}
            label="Add keyframe"
            title="Add a keyframe at the playhead"
            onClick={() => add()}
          />
          <IconButton icon={Trash2} label="Remove track" onClick={() => onEdit({ points: [], index: 0 })} />
        </>
      }
    >
      <svg
        aria-hidden
        viewBox={`0 0 ${width} 100`}
        preserveAspectRatio="none"
        style={{ left: xOf(scale, scale.from), width }}
      >
        <polygon points={`0,100 ${corners} ${width},100`} />
        <polyline points={corners} />
      </svg>
    </Lane>
  );
}
