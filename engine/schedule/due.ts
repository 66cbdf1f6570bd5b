import { MINUTE } from './calendar.ts';
import type { Entry, Schedule } from './schema.ts';
import { lastRun, nextRun, timeOfDay } from './times.ts';

/** A machine with no clock of its own starts long before this, and is set later. */
const EARLIEST_SET_CLOCK = Date.UTC(2025, 0);
/** A run that is no later than this is on time. */
export const GRACE = MINUTE;
/** A clock that goes back by no more than this is waited for, so that nothing runs twice. */
export const SMALL_STEP_BACK = 5 * MINUTE;

export interface Run {
  entry: Entry;
  time: number;
}

export interface Due {
  runs: Run[];
  /** The runs are each entry's latest, however old: together, the state that should hold now. */
  catchingUp: boolean;
  /** For the next look. */
  lookedAt: number | undefined;
}

export const isClockSet = (now: number) => now >= EARLIEST_SET_CLOCK;

/** Times of day that a clock change has pushed together keep their order, and equals that of the list. */
function runsOf({ entries }: Schedule, timeOf: (entry: Entry) => number | undefined): Run[] {
  return entries
    .flatMap((entry) => {
      const time = entry.enabled ? timeOf(entry) : undefined;
      return time === undefined ? [] : { entry, time };
    })
    .sort((a, b) => a.time - b.time || timeOfDay(a.entry.when) - timeOfDay(b.entry.when));
}

/** What is to run now. Times are milliseconds of the wall clock, and `lookedAt` is undefined after a start. */
export function due(schedule: Schedule, lookedAt: number | undefined, now: number): Due {
  const place = schedule.place!;
  if (!isClockSet(now)) return { runs: [], catchingUp: false, lookedAt: undefined };
  if (lookedAt === undefined || now - lookedAt > GRACE || lookedAt - now > SMALL_STEP_BACK)
    return {
      runs: runsOf(schedule, ({ when }) => lastRun(when, place, now)),
      catchingUp: true,
      lookedAt: now,
    };
  const runs = runsOf(schedule, ({ when }) => nextRun(when, place, lookedAt)).filter(
    ({ time }) => time <= now,
  );
  return { runs, catchingUp: false, lookedAt: Math.max(lookedAt, now) };
}

export function upcoming(schedule: Schedule, after: number, count: number): Run[] {
  const runs: Run[] = [];
  while (runs.length < count) {
    const from = runs.at(-1)?.time ?? after;
    const next = runsOf(schedule, ({ when }) => nextRun(when, schedule.place!, from));
    if (next.length === 0) break;
    runs.push(...next.filter(({ time }) => time === next[0]!.time));
  }
  return runs.slice(0, count);
}
