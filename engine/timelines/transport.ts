import { cueWithId } from '../cues/lookup.ts';
import { cursorOf, JUST_BEFORE, takeTrigger, withCursor } from '../live/sequences.ts';
import { nearestIn } from '../parameters/range.ts';
import { parameterAt } from '../parameters/resolve.ts';
import { Refusal } from '../refusal.ts';
import { withDeck } from '../show/change.ts';
import type { State } from '../state.ts';
import { activeTimelines, timelineWithId } from './lookup.ts';
import { elapsedAt, positionAt, timeOfElapsed, timingOf } from './position.ts';
import { type Clock, MAX_TIMELINE_RUNS, type Timeline, type TimelineRun } from './schema.ts';

/** One moment on the engine's clock, and as a date in milliseconds. */
export interface Instant {
  now: number;
  date: number;
}

export function runOf({ live }: State, id: string): TimelineRun | undefined {
  return live.timelines.find((run) => run.id === id);
}

/** Replaces the run with its id, or adds it as the strongest. */
export function withRun(state: State, run: TimelineRun): State {
  const runs = state.live.timelines;
  const index = runs.findIndex(({ id }) => id === run.id);
  if (index < 0 && runs.length >= MAX_TIMELINE_RUNS) {
    const detail = `At most ${MAX_TIMELINE_RUNS} timelines can play, pause or wait for time code at once.`;
    throw new Refusal('LIMIT_EXCEEDED', detail, 'End some with stop_timeline.');
  }
  return { ...state, live: { ...state.live, timelines: index < 0 ? [...runs, run] : runs.with(index, run) } };
}

/** Its tracks let go, and the cue that is showing stays. */
export function stopTimeline(state: State, id: string): State {
  const { timelines, deck } = state.live;
  const live = { ...state.live, timelines: timelines.filter((run) => run.id !== id) };
  return withDeck({ ...state, live }, withCursor(deck, id, undefined));
}

export function positionOfRun(run: TimelineRun, timeline: Timeline, now: number): number | undefined {
  const timing = timingOf(run, timeline);
  return timing && positionAt(timing, now);
}

/** Puts the deck where playing from the start would have it. Pausing lets a fade finish, so a paused one shows none. */
function showCues(state: State, { id, cues }: Timeline, { position, running }: Clock): State {
  const { show } = state;
  const { deck } = state.live;
  const index = cues.findLastIndex(({ time }) => time <= position);
  const [trigger, earlier] = [cues[index], cues[index - 1]];
  if (!trigger) return withDeck(state, withCursor(deck, id, JUST_BEFORE));
  if (running && !earlier && position === trigger.time)
    return withDeck(state, takeTrigger(show, deck, id, trigger, position));
  const fadeSeconds = trigger.fadeSeconds ?? cueWithId(show, trigger.cue)!.fadeSeconds;
  const fadeLeft = running ? Math.max(0, trigger.time + fadeSeconds - position) : 0;
  // Within a fade the cue before cuts in, and the queue starts this one as of its own time.
  const shown =
    fadeLeft > 0 && earlier ? { ...earlier, fadeSeconds: 0 } : { ...trigger, fadeSeconds: fadeLeft };
  return withDeck(state, takeTrigger(show, deck, id, shown, shown.time));
}

/** Moves the run's clock. Unless `refire`, the deck is left alone if the right cue was the last that it fired. */
export function locate(state: State, run: TimelineRun, clock: Clock, date: number, refire: boolean): State {
  const timeline = timelineWithId(state.show, run.id)!;
  const moved = withRun(state, { ...run, clock, date });
  const cursor = cursorOf(state.live.deck, run.id);
  const triggerAt = (position: number) => timeline.cues.findLastIndex(({ time }) => time <= position);
  const inStep =
    cursor !== undefined &&
    cursor >= JUST_BEFORE &&
    cursor < timeline.seconds &&
    triggerAt(cursor) === triggerAt(clock.position);
  return inStep && !refire ? moved : showCues(moved, timeline, clock);
}

/** The timeline has reached its end. One that follows time code goes back to waiting for it. */
export function finish(before: State, run: TimelineRun, { now, date }: Instant): State {
  const timeline = timelineWithId(before.show, run.id)!;
  let state = locate(before, run, { position: timeline.seconds, time: now, running: true }, date, false);
  for (const { address, keyframes } of timeline.atEnd === 'keep' ? timeline.tracks : []) {
    const parameter = parameterAt(state, address);
    if (typeof parameter !== 'string') state = parameter.set(nearestIn(parameter, keyframes.at(-1)!.value));
  }
  return run.followsTimeCode ? waitForTimeCode(state, run) : stopTimeline(state, run.id);
}

export function waitForTimeCode(state: State, run: TimelineRun): State {
  const waiting = withRun(state, { ...run, clock: null, followsTimeCode: true });
  return withDeck(waiting, withCursor(state.live.deck, run.id, undefined));
}

/** Plays from `elapsed`, which may lie laps ahead or past the end. */
export function playFrom(
  state: State,
  run: TimelineRun,
  elapsed: number,
  at: Instant,
  refire: boolean,
): State {
  const { loop, seconds } = timelineWithId(state.show, run.id)!;
  if (!loop && elapsed >= seconds) return finish(state, run, at);
  return locate(state, run, { position: elapsed % seconds, time: at.now, running: true }, at.date, refire);
}

/** When the next timeline ends or loops, which is when `passEnds` has work. */
export function nextEnd({ live, show }: State): number {
  const active = activeTimelines(live.timelines, show.timelines);
  return Math.min(...active.map(({ timing }) => timeOfElapsed(timing.clock, timing.seconds)));
}

/**
 * Ends the timelines that are over, and counts those that have looped from their present lap, so that an edit of
 * their length moves nothing. The workers need neither to play on.
 */
export function passEnds(before: State, at: Instant): State {
  let state = before;
  for (const { run, timing } of activeTimelines(before.live.timelines, before.show.timelines)) {
    if (timeOfElapsed(timing.clock, timing.seconds) > at.now) continue;
    if (!timing.loops) {
      state = finish(state, run, at);
      continue;
    }
    const elapsed = elapsedAt(timing.clock, at.now);
    const laps = Math.max(1, Math.floor(elapsed / timing.seconds)) * timing.seconds;
    const clock = { position: Math.max(0, elapsed - laps), time: at.now, running: true };
    const { deck } = state.live;
    state = withRun(state, { ...run, clock, date: at.date });
    state = withDeck(state, withCursor(deck, run.id, (cursorOf(deck, run.id) ?? 0) - laps));
  }
  return state;
}

/** After a restart a timeline is where it would have been, or where it last was if the date has gone back. */
export function resumeTimelines(stored: State, at: Instant): State {
  return stored.live.timelines.reduce((state, run) => {
    if (run.followsTimeCode || !run.clock) return waitForTimeCode(state, run);
    if (!run.clock.running) return withRun(state, { ...run, clock: { ...run.clock, time: at.now } });
    return playFrom(state, run, run.clock.position + Math.max(0, at.date - run.date) / 1000, at, false);
  }, stored);
}
