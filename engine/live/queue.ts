import { cueWithId } from '../cues/lookup.ts';
import type { Interval } from '../cues/schema.ts';
import { recallByCue } from '../direct/recall.ts';
import { memoize } from '../memoize.ts';
import { withDeck } from '../show/change.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import { cruiseStep } from './cruise.ts';
import type { Deck, Live } from './schema.ts';
import { cursorOf, nextTrigger, type Sequence, sequencesOf, withCursor } from './sequences.ts';
import { QUEUE_LENGTH, takeCue } from './takes.ts';

/** What the deck becomes by itself, and when. */
export type Step = { deck: Deck; after: Interval; since?: number } | { deck: Deck; at: number };

function nextStep(show: Show, deck: Deck, sequences: Sequence[]): Step | undefined {
  if (sequences.length > 0) return nextTrigger(show, deck, sequences);
  const { cruise, followOn } = deck;
  if (cruise.state === 'playing')
    return { deck: cruiseStep(show, deck), after: cruise.every, since: cruise.since };
  const cue = cueWithId(show, followOn?.cue);
  return followOn && cue ? { deck: takeCue(show, deck, cue), after: followOn.after } : undefined;
}

/** The cues ahead: those of timelines and chases, or while there are none, follow-ons or Cruise Control's. */
export function queueOf(live: Live, show: Show): Step[] {
  return stepsFrom(live.deck, show, sequencesOf(live, show));
}

const stepsFrom = memoize((current: Deck, show: Show, sequences: Sequence[]): Step[] => {
  const queue: Step[] = [];
  let deck = current;
  while (queue.length < QUEUE_LENGTH) {
    const step = nextStep(show, deck, sequences);
    if (!step) break;
    deck = { ...step.deck, take: { ...step.deck.take, id: deck.take.id + 1 } };
    queue.push({ ...step, deck });
  }
  return queue;
});

/** The cue that will fire by itself, and about when: a wait for the beat or for a shader comes on top. */
export function queuedCue(show: Show, live: Live, now: number) {
  const { deck, tempo } = live;
  const [step] = queueOf(live, show);
  const cue = cueWithId(show, step?.deck.cue);
  if (!step || !cue) return undefined;
  if ('at' in step) return { cue, inSeconds: Math.max(0, step.at - now) };
  const wait = 'seconds' in step.after ? step.after.seconds : (step.after.beats * 60) / tempo.grid.bpm;
  const from = Math.max(deck.take.startedAt ?? now, step.since ?? -Infinity);
  return { cue, inSeconds: Math.max(0, from + wait - now) };
}

/** Follows playback, which began take `id` at `time`. An id that is no longer planned changes nothing. */
export function takeStarted(state: State, id: number, time: number): State {
  const { show, live } = state;
  const decks = [live.deck, ...queueOf(live, show).map((step) => step.deck)];
  const deck = decks.find(({ take }) => take.id === id);
  if (!deck) return state;
  const started = { ...deck, take: { ...deck.take, startedAt: time }, dueScenes: null };
  const direct = deck.dueScenes ? recallByCue(live.direct, show, deck.dueScenes) : live.direct;
  return { ...state, live: { ...live, deck: started, direct } };
}

/**
 * After the machine has slept, a chase or a looping timeline would race through every cue that it missed. Whole
 * laps are left out, and a queue's worth kept, so the takes that playback may have started stay the same cues.
 */
export function skipMissedLaps(before: State, now: number): State {
  return sequencesOf(before.live, before.show).reduce((state, sequence) => {
    const { id, lap, triggers } = sequence;
    const cursor = cursorOf(state.live.deck, id);
    if (!lap || cursor === undefined) return state;
    const laps =
      Math.floor((sequence.positionAt(now) - cursor) / lap) - Math.ceil(QUEUE_LENGTH / triggers.length);
    return laps > 0 ? withDeck(state, withCursor(state.live.deck, id, cursor + laps * lap)) : state;
  }, before);
}
