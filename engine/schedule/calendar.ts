import { CronDate } from 'croner';
import { type When, WEEKDAYS } from './schema.ts';

export const MINUTE = 60_000;
export const DAY = 86_400_000;
/** Every date of the year has fallen on every weekday by then, bar the leap day. */
const HORIZON_DAYS = 12 * 366;

/** A day is its number since 1970, on the zone's own calendar. */
const dateOf = (day: number) => new Date(day * DAY).toISOString().slice(0, 10);
const hasYear = (date: string) => date.length > 5;
const dayOfDate = (date: string) => Date.parse(date) / DAY;

/** What the zone's clocks read at `time`, as milliseconds since they read 1970. */
export function readingAt(time: number, zone: string): number {
  const { year, month, day, hour, minute, second } = new CronDate(new Date(time), zone);
  return Date.UTC(year, month, day, hour, minute, second);
}

export function dayAt(time: number, zone: string): number {
  return Math.floor(readingAt(time, zone) / DAY);
}

export function localText(time: number, zone: string): string {
  return new Date(readingAt(time, zone)).toISOString().slice(0, 19).replace('T', ' ');
}

/** When the clocks first reach a reading: once in a doubled hour, and in a skipped one as they jump over it. */
export function timeOfReading(reading: number, zone: string): number {
  let time = new CronDate(new Date(reading).toISOString().slice(0, 19), zone).getDate().getTime();
  if (readingAt(time, zone) === reading) return time;
  // croner moves a skipped time an hour on, which would put 02:30 after 03:00.
  for (time -= time % MINUTE; readingAt(time - MINUTE, zone) >= reading;) time -= MINUTE;
  return time;
}

function inSeason({ from, until }: When, date: string): boolean {
  const cut = (bound: string) => date.slice(-bound.length);
  const [begun, unended] = [!from || cut(from) >= from, !until || cut(until) <= until];
  const overNewYear = from && until && !hasYear(from) && !hasYear(until) && from > until;
  return overNewYear ? begun || unended : begun && unended;
}

function runsOn(when: When, day: number): boolean {
  const { days, dates, except } = when;
  if (days && !days.includes(WEEKDAYS[new Date(day * DAY).getUTCDay()]!)) return false;
  const date = dateOf(day);
  const isToday = (listed: string) => date.endsWith(listed);
  return inSeason(when, date) && (dates?.some(isToday) ?? true) && !except?.some(isToday);
}

/** The days on which it runs, from `start` on, or back from it. */
export function* daysOf(when: When, start: number, direction: 1 | -1): Generator<number, undefined> {
  const { dates, from, until } = when;
  const listed = dates?.every(hasYear) ? dates.map(dayOfDate) : [-Infinity, Infinity];
  const first = Math.max(Math.min(...listed), from && hasYear(from) ? dayOfDate(from) : -Infinity);
  const last = Math.min(Math.max(...listed), until && hasYear(until) ? dayOfDate(until) : Infinity);
  let day = direction > 0 ? Math.max(start, first) : Math.min(start, last);
  for (let count = 0; count < HORIZON_DAYS && day >= first && day <= last; count++, day += direction)
    if (runsOn(when, day)) yield day;
}
