import { Cron } from 'croner';
import { getPosition, getTimes } from 'suncalc';
import { memoize } from '../memoize.ts';
import { DAY, dayAt, daysOf, MINUTE, timeOfReading } from './calendar.ts';
import { type Place, SUN_EVENTS, type When } from './schema.ts';

type SunEvent = (typeof SUN_EVENTS)[number];

/** Dawn and dusk are civil: the sun is this many degrees high. */
const TWILIGHT_ALTITUDE = -6;
/** An offset or a late sunset puts a day's run up to this many days away from it. */
const SPILL_DAYS = 2;

export const sunEventOf = ({ at }: When) => SUN_EVENTS.find((event) => event === at);

/** Throws if the pattern is malformed. */
export const cronOf = memoize(
  ({ cron }: When, timezone: string) => new Cron(cron!, { timezone, mode: '5-part' }),
);

/** Milliseconds after midnight, for a time of day; otherwise 0. */
export function timeOfDay(when: When): number {
  if (when.at === undefined || sunEventOf(when)) return 0;
  const [hours, minutes, seconds = 0] = when.at.split(':').map(Number);
  return ((hours! * 60 + minutes!) * 60 + seconds) * 1000;
}

/**
 * On a day that stays dark the evening's event comes at noon and the morning's not at all, and on a day that stays
 * light the morning's comes at midnight. So whatever they switch is as it should be.
 */
function sunTime(event: SunEvent, day: number, { timeZone, location }: Place): number | undefined {
  const { latitude, longitude } = location!;
  const times = getTimes(new Date(timeOfReading((day + 0.5) * DAY, timeZone)), latitude, longitude);
  if (times[event]) return times[event].getTime();
  const meanAltitude =
    (getPosition(times.solarNoon, latitude, longitude).altitude +
      getPosition(times.nadir, latitude, longitude).altitude) /
    2;
  const dark = event === 'dawn' || event === 'dusk' ? meanAltitude < TWILIGHT_ALTITUDE : times.alwaysDown;
  if (event === 'sunset' || event === 'dusk') return dark ? times.solarNoon.getTime() : undefined;
  return dark ? undefined : times.nadir.getTime();
}

function timeOn(day: number, when: When, place: Place): number | undefined {
  const event = sunEventOf(when);
  const time = event
    ? sunTime(event, day, place)
    : timeOfReading(day * DAY + timeOfDay(when), place.timeZone);
  return time === undefined ? time : Math.round((time + (when.offsetMinutes ?? 0) * MINUTE) / 1000) * 1000;
}

function cronRun(when: When, { timeZone }: Place, time: number, direction: 1 | -1): number | undefined {
  const cron = cronOf(when, timeZone);
  const beyond = (from: number) =>
    (direction > 0
      ? cron.nextRun(new Date(from))
      : cron.previousRuns(1, new Date(Math.floor(from / 1000) * 1000 + 1000))[0]
    )?.getTime();
  let run = beyond(time);
  if (run === undefined) return undefined;
  let dayOfRun = dayAt(run, timeZone);
  for (const day of daysOf(when, dayOfRun, direction)) {
    if ((day - dayOfRun) * direction > 0) {
      run = beyond(timeOfReading((direction > 0 ? day : day + 1) * DAY, timeZone) - 1000);
      if (run === undefined) return undefined;
      dayOfRun = dayAt(run, timeZone);
    }
    if (day === dayOfRun) return run;
  }
  return undefined;
}

function nearestRun(when: When, place: Place, time: number, direction: 1 | -1): number | undefined {
  if (when.cron !== undefined) return cronRun(when, place, time, direction);
  for (const day of daysOf(when, dayAt(time, place.timeZone) - SPILL_DAYS * direction, direction)) {
    const run = timeOn(day, when, place);
    if (run !== undefined && run > time === direction > 0) return run;
  }
  return undefined;
}

/** The latest run at or before `time`. */
export function lastRun(when: When, place: Place, time: number): number | undefined {
  return nearestRun(when, place, time, -1);
}

/** The last answer holds for every time up to it, which spares nearly every look the calendar. */
const knownRun = memoize((_when: When, _place: Place) => ({
  after: Infinity,
  run: undefined as number | undefined,
}));

/** The first run after `time`. */
export function nextRun(when: When, place: Place, time: number): number | undefined {
  const known = knownRun(when, place);
  if (time < known.after || time >= (known.run ?? known.after + DAY))
    Object.assign(known, { after: time, run: nearestRun(when, place, time, 1) });
  return known.run;
}
