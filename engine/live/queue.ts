import { cueWithId } from '../cues/lookup.ts';
import type { Interval } from '../cues/schema.ts';
import { recallByCue } from '../direct/recall.ts';
import { memoize } from '../memoize.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import { cruiseStep } from './cruise.ts';
import type { Deck, Live } from './schema.ts';
import { nextTrigger, type Sequence, sequencesOf } from './sequences.ts';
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
