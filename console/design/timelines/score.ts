import type { OutputOf } from '../../../api/client/client.ts';
import { EASINGS, type Keyframe, type Track } from '../../../engine/timelines/schema.ts';
import type { ItemOf } from '../../link/reads.ts';
import { clamped, fineStep, snapped } from '../../ui/numbers.ts';
import { capitalised, inWords } from '../../ui/words.ts';

export type Timeline = OutputOf<'get_timeline'>;
/** The part of a timeline that is edited on the ruler. */
export type Score = Pick<Timeline, 'seconds' | 'tracks' | 'cues'>;
export type CueEvent = Score['cues'][number];
export type Parameter = ItemOf<'list_track_parameters'>;
export type Range = Pick<Parameter, 'min' | 'max' | 'whole' | 'options'>;

/** The lane of the cues. A track's is its index. */
export const CUE_LANE = -1;
/** Times are stored to the millisecond, and a cue must come before the end. */
export const TICK = 0.001;

export interface Selection {
  lane: number;
  index: number;
}

/** A lane's points after an edit, and the index of the one to select. */
export interface Edited<Point> {
  points: Point[];
  index: number;
}

/** Puts a point in place of the one at `index`, or with no index adds it, and keeps the order of time. */
export function withPoint<Point extends { time: number }>(
  all: Point[],
  point: Point,
  index = all.length,
): Edited<Point> {
  const points = all.toSpliced(index, 1, point).sort((a, b) => a.time - b.time);
  return { points, index: points.indexOf(point) };
}

export function withoutPoint<Point>(all: Point[], index: number): Edited<Point> {
  return { points: all.toSpliced(index, 1), index: Math.max(0, index - 1) };
}

/** A track goes with its last keyframe. */
export function withKeyframes(score: Score, lane: number, keyframes: Keyframe[]): Score {
  const { tracks } = score;
  return {
    ...score,
    tracks:
      keyframes.length > 0 ? tracks.with(lane, { ...tracks[lane]!, keyframes }) : tracks.toSpliced(lane, 1),
  };
}

/** `wanted`, or if a point is there, halfway to the next one, or at the end to the one before. */
export function freeTime(points: { time: number }[], wanted: number, latest: number): number {
  const at = clamped(snapped(wanted, TICK), 0, latest);
  if (!points.some(({ time }) => time === at)) return at;
  const neighbour =
    at < latest
      ? (points.find(({ time }) => time > at)?.time ?? latest)
      : (points.findLast(({ time }) => time < at)?.time ?? 0);
  return snapped((at + neighbour) / 2, TICK);
}

export const latestCueTime = ({ seconds }: Score) => snapped(seconds - TICK, TICK);

export function valueBetween(from: Keyframe, to: Keyframe, time: number): number {
  return from.value + (to.value - from.value) * EASINGS[to.curve]((time - from.time) / (to.time - from.time));
}

/** That of its own keyframes, for a track that drives nothing now. */
export function rangeOf({ keyframes }: Track, parameter: Parameter | undefined): Range {
  if (parameter) return parameter;
  const values = keyframes.map(({ value }) => value);
  return { min: Math.min(0, ...values), max: Math.max(1, ...values), whole: false };
}

export const valueStep = ({ min, max, whole }: Range) => (whole ? 1 : fineStep(min, max));

/** The nearest round value that the parameter takes. */
export function roundValue(range: Range, value: number): number {
  const nearest = range.options?.toSorted((a, b) => Math.abs(a - value) - Math.abs(b - value))[0];
  return nearest ?? clamped(snapped(value, valueStep(range)), range.min, range.max);
}

export function parameterLabel({ owner, name }: Parameter): string {
  return `${capitalised(owner)} · ${inWords(name).toLowerCase()}`;
}
