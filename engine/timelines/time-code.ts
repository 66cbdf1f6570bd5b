import type { State } from '../state.ts';
import { timelineWithId } from './lookup.ts';
import { elapsedAt } from './position.ts';
import type { Clock } from './schema.ts';
import { finish, type Instant, locate, waitForTimeCode, withRun } from './transport.ts';

/** A difference from here up is a jump, and a smaller one is jitter or drift. */
const JUMP_SECONDS = 0.1;
/** Codes must keep pace with the clock for this long. A burst of late ones does not. */
const LOCK_SECONDS = 0.1;
const LOCK_CODES = 3;
const WINDOW_SECONDS = 1;
const DRIFT_SECONDS = 0.005;
const FREEWHEEL_SECONDS = 1;
/** While stopped, a code that has not begun a run within this time is a place to stand. */
const LOCATE_SECONDS = 0.3;

interface Code {
  source: string;
  seconds: number;
  time: number;
}

const offsetOf = ({ seconds, time }: Code) => seconds - time;

/** Turns codes that arrive unevenly into a steady clock, which is a new object only when it has to be. */
export class TimeCodeFollower {
  clock: Clock | undefined;
  /** The latest codes that agree with each other, oldest first. */
  private run: Code[] = [];
  private lockedAt = -Infinity;
  /** When the first code came that the clock does not yet account for. */
  private pendingSince: number | undefined;

  /** Nothing changes until another code comes. */
  get idle(): boolean {
    return !this.clock?.running && this.pendingSince === undefined;
  }

  hear(code: Code): void {
    const last = this.run.at(-1);
    const rival = last && last.source !== code.source && code.time - last.time < FREEWHEEL_SECONDS;
    // Some senders repeat their frame while they are paused.
    if (rival || code.seconds === last?.seconds) return;
    const agrees = (other: Code) => Math.abs(offsetOf(other) - offsetOf(code)) < JUMP_SECONDS;
    const recent = this.run.filter(({ time }) => code.time - time < WINDOW_SECONDS);
    this.run = [...recent.slice(recent.findLastIndex((other) => !agrees(other)) + 1), code];
    this.pendingSince ??= code.time;
    const span = code.time - this.run[0]!.time;
    if (span < LOCK_SECONDS || this.run.length < LOCK_CODES) return;

    this.lockedAt = code.time;
    this.pendingSince = undefined;
    // A code can be late but never early, so the one that is furthest ahead is nearest the truth.
    const position = code.time + Math.max(...this.run.map(offsetOf));
    const error = this.clock?.running ? Math.abs(position - elapsedAt(this.clock, code.time)) : Infinity;
    if (error >= (span < WINDOW_SECONDS / 2 ? JUMP_SECONDS : DRIFT_SECONDS))
      this.clock = { position, time: code.time, running: true };
  }

  /** Neither protocol says "stop", so the passing of time must. */
  wait(now: number): void {
    const due = this.clock?.running
      ? this.lockedAt + FREEWHEEL_SECONDS
      : (this.pendingSince ?? Infinity) + LOCATE_SECONDS;
    if (now < due) return;
    this.clock = { position: this.run.at(-1)!.seconds, time: now, running: false };
    this.pendingSince = undefined;
  }
}

/** Sets every timeline that follows time code by `code`. */
export function followTimeCode(before: State, code: Clock, at: Instant): State {
  const runs = before.live.timelines
    .filter(({ followsTimeCode }) => followsTimeCode)
    .map((run) => ({ run, timeline: timelineWithId(before.show, run.id)! }))
    // Those that the code has left behind go first, so that the present one has the last word.
    .sort((a, b) => a.timeline.timeCodeStart - b.timeline.timeCodeStart);
  return runs.reduce((state, { run, timeline }) => {
    const position = elapsedAt(code, at.now) - timeline.timeCodeStart;
    const clock = { position, time: at.now, running: code.running };
    if (position >= timeline.seconds) return run.clock ? finish(state, run, at) : state;
    if (position < 0 && !code.running) return run.clock ? waitForTimeCode(state, run) : state;
    const drifts =
      code.running && run.clock?.running && Math.abs(elapsedAt(run.clock, at.now) - position) < JUMP_SECONDS;
    return drifts
      ? withRun(state, { ...run, clock, date: at.date })
      : locate(state, run, clock, at.date, false);
  }, before);
}
