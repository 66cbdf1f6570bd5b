import type { Clock, Timeline, TimelineRun } from './schema.ts';

/** All that it takes to tell where a timeline stands at any time. */
export interface Timing {
  clock: Clock;
  seconds: number;
  loops: boolean;
}

/** Undefined while it waits for time code, which also never loops. */
export function timingOf({ clock, followsTimeCode }: TimelineRun, { seconds, loop }: Timeline) {
  return clock ? ({ clock, seconds, loops: loop && !followsTimeCode } satisfies Timing) : undefined;
}

/** Counts on through loops and past the end. */
export function elapsedAt({ position, time, running }: Clock, at: number): number {
  return running ? position + (at - time) : position;
}

export function timeOfElapsed({ position, time, running }: Clock, elapsed: number): number {
  return running ? time + (elapsed - position) : Infinity;
}

/** Negative while time code has yet to reach the start. */
export function positionAt({ clock, seconds, loops }: Timing, time: number): number {
  // A frame that was due just before the clock was set must not fall before the start.
  const elapsed = elapsedAt(clock, Math.max(time, clock.time));
  return loops && elapsed > 0 && clock.running ? elapsed % seconds : Math.min(elapsed, seconds);
}
