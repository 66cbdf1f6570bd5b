import { chaseWithId, firesCues, roundOf } from '../chases/lookup.ts';
import type { Chase, ChaseRun } from '../chases/schema.ts';
import { cueWithId } from '../cues/lookup.ts';
import { memoize } from '../memoize.ts';
import { firstWhere } from '../search.ts';
import type { Show } from '../show/schema.ts';
import { beatAt, type BeatGrid, timeOfBeat } from '../tempo/beat-grid.ts';
import { activeTimelines } from '../timelines/lookup.ts';
import { elapsedAt, timeOfElapsed } from '../timelines/position.ts';
import type { Timeline, TimelineRun } from '../timelines/schema.ts';
import type { Deck, Live } from './schema.ts';
import { takeCue } from './takes.ts';

/** Sums of laps are rounded, and must not make a trigger fire twice. */
const TOLERANCE = 1e-6;
/** A cursor from which a trigger at 0 is still to come. */
export const JUST_BEFORE = -1e-4;
const LONGEST_FADE = 3600;

type Trigger = Timeline['cues'][number];

/** The cues of a timeline or a chase. Positions are seconds or beats from its start, and count on through laps. */
export interface Sequence {
  id: string;
  triggers: readonly Trigger[];
  lap: number | undefined;
  /** Infinity while it is paused. */
  timeOf(position: number): number;
  positionAt(time: number): number;
}

export const chaseTriggers = memoize((chase: Chase, bpm: number): Trigger[] =>
  roundOf(chase).steps.map(({ start, beats, cue }) => ({
    time: start,
    cue: cue!,
    fadeSeconds: Math.min(LONGEST_FADE, (chase.fade * beats * 60) / bpm),
  })),
);

const NONE: Sequence[] = [];

/** The same empty list whenever there are none, so that a change of tempo then plans no take again. */
export function sequencesOf({ timelines, chases, tempo }: Live, show: Show): Sequence[] {
  return listSequences(timelines, chases, show, chases.length > 0 ? tempo.grid : undefined);
}

const listSequences = memoize((runs: TimelineRun[], chases: ChaseRun[], show: Show, grid?: BeatGrid) => {
  const ofTimelines = activeTimelines(runs, show.timelines).map(({ timeline, timing }): Sequence => ({
    id: timeline.id,
    triggers: timeline.cues,
    lap: timing.loops ? timing.seconds : undefined,
    timeOf: (position) => timeOfElapsed(timing.clock, position),
    positionAt: (time) => elapsedAt(timing.clock, time),
  }));
  const ofChases = chases.map(({ id, firstBeat }): Sequence => {
    const chase = chaseWithId(show, id)!;
    return {
      id,
      triggers: firesCues(chase) ? chaseTriggers(chase, grid!.bpm) : [],
      lap: roundOf(chase).beats,
      timeOf: (position) => timeOfBeat(grid!, firstBeat + position),
      positionAt: (time) => beatAt(grid!, time) - firstBeat,
    };
  });
  const sequences = [...ofTimelines, ...ofChases].filter(({ triggers }) => triggers.length > 0);
  return sequences.length > 0 ? sequences : NONE;
});

export function cursorOf({ cursors }: Deck, id: string): number | undefined {
  return cursors.find((cursor) => cursor.id === id)?.position;
}

export function withCursor(deck: Deck, id: string, position: number | undefined): Deck {
  const others = deck.cursors.filter((cursor) => cursor.id !== id);
  return { ...deck, cursors: position === undefined ? others : [...others, { id, position }] };
}

/** The sequence alone says when a cue starts and what comes next, so its quantising and follow-on do not count. */
export function takeTrigger(show: Show, deck: Deck, id: string, trigger: Trigger, position: number): Deck {
  const options = { fadeSeconds: trigger.fadeSeconds, quantize: 'off' } as const;
  const taken = takeCue(show, deck, cueWithId(show, trigger.cue)!, options);
  return withCursor({ ...taken, followOn: null }, id, position);
}

function triggerAfter({ triggers, lap }: Sequence, cursor: number) {
  const from = cursor + TOLERANCE;
  const lapStart = lap ? Math.floor(from / lap) * lap : 0;
  const trigger = triggers[firstWhere(triggers.length, (index) => lapStart + triggers[index]!.time > from)];
  if (trigger) return { trigger, position: lapStart + trigger.time };
  return lap ? { trigger: triggers[0]!, position: lapStart + lap + triggers[0]!.time } : undefined;
}

/** The deck after the trigger that is due first, and when that is. */
export function nextTrigger(show: Show, deck: Deck, sequences: Sequence[]) {
  const [first] = sequences
    .flatMap((sequence) => {
      const next = triggerAfter(sequence, cursorOf(deck, sequence.id) ?? JUST_BEFORE);
      return next ? { ...next, id: sequence.id, at: sequence.timeOf(next.position) } : [];
    })
    .filter(({ at }) => at < Infinity)
    .sort((a, b) => a.at - b.at);
  return first && { deck: takeTrigger(show, deck, first.id, first.trigger, first.position), at: first.at };
}
