import { isTimeZone } from '../media/times.ts';
import { invalidField, messageOf, notFound, Refusal } from '../refusal.ts';
import { checkDistinct, placed } from '../show/lists.ts';
import { type Entry, MAX_ENTRIES, type Place, type Schedule, type When } from './schema.ts';
import { cronOf, sunEventOf } from './times.ts';

export function placeOf({ place }: Schedule): Place {
  return place ?? { timeZone: new Intl.DateTimeFormat().resolvedOptions().timeZone, location: null };
}

export function findEntry({ entries }: Schedule, id: string): Entry {
  const entry = entries.find((each) => each.id === id);
  if (entry) return entry;
  throw notFound('id', `The schedule has no entry with the id "${id}".`, 'get_schedule gives the ids.');
}

function checkWhen(when: When, { timeZone, location }: Place, field: string): void {
  const { at, cron, offsetMinutes, from, until } = when;
  if ((at === undefined) === (cron === undefined))
    throw invalidField(field, 'give either at or cron', 'Such as {"at": "18:30"} or {"at": "sunset"}.');
  if (sunEventOf(when) && !location)
    throw invalidField(`${field}.at`, `${at} needs a location`, 'Give one with update_schedule.');
  if (from && until && (from.length !== until.length || (from.length > 5 && from > until)))
    throw invalidField(
      `${field}.until`,
      'must be written like from, and not come before it',
      'Give both a year, or neither.',
    );
  if (cron === undefined) return;
  if (offsetMinutes)
    throw invalidField(`${field}.offsetMinutes`, 'goes with at', 'Put the minute in the pattern.');
  try {
    cronOf(when, timeZone).nextRun();
  } catch (error) {
    throw invalidField(
      `${field}.cron`,
      messageOf(error),
      'Its fields are minute, hour, day, month and weekday.',
    );
  }
}

function checkTimeZone(timeZone: string): void {
  if (isTimeZone(timeZone)) return;
  throw invalidField(
    'timeZone',
    `"${timeZone}" is not the name of a time zone`,
    'Use one such as Europe/Berlin.',
  );
}

/** The schedule itself, unless it contradicts itself. */
export function checkedSchedule(schedule: Schedule): Schedule {
  if (!schedule.place && schedule.entries.length === 0) return schedule;
  const place = placeOf(schedule);
  checkTimeZone(place.timeZone);
  checkDistinct(schedule.entries, ({ id }) => id, 'entries', 'id');
  schedule.entries.forEach(({ when }, index) => checkWhen(when, place, `entries.${index}.when`));
  return { ...schedule, place };
}

/** Adds the entry, or replaces the one with its id. */
export function storeEntry(schedule: Schedule, entry: Entry): Schedule {
  const place = placeOf(schedule);
  checkWhen(entry.when, place, 'when');
  const entries = placed(schedule.entries, entry);
  if (entries.length <= MAX_ENTRIES) return { place, entries };
  throw new Refusal('LIMIT_EXCEEDED', `The schedule holds at most ${MAX_ENTRIES} entries.`, 'Delete some.');
}
