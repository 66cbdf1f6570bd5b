import { describe, expect, it } from 'vitest';
import { due, upcoming } from '../../../engine/schedule/due.ts';
import { lastRun } from '../../../engine/schedule/times.ts';

const BERLIN = { timeZone: 'Europe/Berlin', location: { latitude: 52.52, longitude: 13.405 } };
const TROMSO = { timeZone: 'Europe/Oslo', location: { latitude: 69.65, longitude: 18.96 } };

const scheduleOf = (whens, place = BERLIN) => ({
  place,
  entries: Object.entries(whens).map(([name, when]) => ({ name, enabled: true, when })),
});
const utc = (text) => Date.parse(`${text}Z`);
const label = ({ entry, time }) => `${entry.name} ${new Date(time).toISOString().slice(5, 16)}`;
const ahead = (whens, after, count, place?) =>
  upcoming(scheduleOf(whens, place), utc(after), count).map(label);

/** Looks every 30 s, and gives what ran. */
function runBetween(whens, from, to) {
  const schedule = scheduleOf(whens);
  const ran = [];
  for (let lookedAt = utc(from); lookedAt < utc(to); lookedAt += 30_000)
    ran.push(...due(schedule, lookedAt, lookedAt + 30_000).runs.map(label));
  return ran;
}

describe('times of day', () => {
  it("cross midnight on the zone's calendar", () => {
    const whens = {
      late: { at: '23:59:59', days: ['fri'] },
      early: { at: '0:00', days: ['sat'] },
      never: { at: '0:00', days: ['fri'] },
    };
    expect(runBetween(whens, '2027-01-08T22:00', '2027-01-09T02:00')).toEqual([
      'late 01-08T22:59',
      'early 01-08T23:00',
    ]);
  });

  it('run as the clocks jump over a skipped hour, in their order', () => {
    const whens = { off: { at: '03:00' }, on: { at: '02:30' }, after: { at: '03:10' } };
    expect(runBetween(whens, '2027-03-27T23:00', '2027-03-28T04:00')).toEqual([
      'on 03-28T01:00',
      'off 03-28T01:00',
      'after 03-28T01:10',
    ]);
  });

  it('run once in a doubled hour, while a repeating pattern keeps its pace', () => {
    const whens = { once: { at: '02:30' }, fixed: { cron: '40 2 * * *' }, hourly: { cron: '15 * * * *' } };
    expect(runBetween(whens, '2027-10-31T00:00', '2027-10-31T02:30')).toEqual([
      'hourly 10-31T00:15',
      'once 10-31T00:30',
      'fixed 10-31T00:40',
      'hourly 10-31T01:15',
      'hourly 10-31T02:15',
    ]);
  });

  it('keep to dates, seasons and exceptions', () => {
    const season = { at: '12:00', from: '12-30', until: '01-02', except: ['01-01'] };
    expect(ahead({ s: season }, '2027-06-01T00:00', 4)).toEqual([
      's 12-30T11:00',
      's 12-31T11:00',
      's 01-02T11:00',
      's 12-30T11:00',
    ]);
    expect(ahead({ d: { at: '12:00', dates: ['2050-07-01', '2020-01-01'] } }, '2045-06-01T00:00', 4)).toEqual(
      ['d 07-01T10:00'],
    );
    expect(ahead({ d: { at: '12:00', dates: ['2020-01-01'] } }, '2027-06-01T00:00', 4)).toEqual([]);
    expect(ahead({ leap: { at: '12:00', dates: ['02-29'] } }, '2029-01-01T00:00', 1)).toEqual([
      'leap 02-29T11:00',
    ]);
  });

  it('filter a pattern by days, forwards and back', () => {
    const when = { cron: '0 0,23 * * *', days: ['mon'] };
    expect(ahead({ c: when }, '2027-01-05T12:00', 3)).toEqual([
      'c 01-10T23:00',
      'c 01-11T22:00',
      'c 01-17T23:00',
    ]);
    expect(lastRun(when, BERLIN, utc('2027-01-15T12:00'))).toBe(utc('2027-01-11T22:00'));
    expect(lastRun(when, BERLIN, utc('2027-01-10T23:00'))).toBe(utc('2027-01-10T23:00'));
  });
});

describe('the sun', () => {
  const SUN = { up: { at: 'sunrise' }, down: { at: 'sunset' } };

  it('rises and sets within two minutes of the almanac, on either side of the date line', () => {
    const minutesOff = (place, when, after, expected) =>
      Math.abs(upcoming(scheduleOf({ when }, place), utc(after), 1)[0].time - utc(expected)) / 60_000;
    expect(minutesOff(BERLIN, SUN.up, '2027-06-21T00:00', '2027-06-21T02:43')).toBeLessThan(2);
    expect(
      minutesOff(BERLIN, { at: 'sunset', offsetMinutes: 240 }, '2027-06-21T22:30', '2027-06-21T23:33'),
    ).toBeLessThan(2);
    const auckland = { timeZone: 'Pacific/Auckland', location: { latitude: -36.85, longitude: 174.76 } };
    expect(
      minutesOff(auckland, { at: 'sunrise', dates: ['06-21'] }, '2027-06-01T00:00', '2027-06-20T19:33'),
    ).toBeLessThan(2);
  });

  it('only sets in the polar night, and only rises in the polar day', () => {
    const hours = (after) => ahead(SUN, after, 2, TROMSO).map((run) => run.slice(0, -3));
    expect(hours('2027-12-20T00:00')).toEqual(['down 12-20T10', 'down 12-21T10']);
    expect(hours('2027-06-20T00:00')).toEqual(['up 06-20T22', 'up 06-21T22']);
  });
});

describe('a clock that jumps', () => {
  const schedule = scheduleOf({ off: { at: '01:00' }, on: { at: '18:00' } });
  const look = (lookedAt, now) => due(schedule, lookedAt && utc(lookedAt), utc(now));

  it.each([
    ['at a start', undefined],
    ['forwards', '2026-01-01T00:00'],
    ['back', '2030-01-01T00:00'],
  ])("gives each entry's latest run, in order: %s", (_way, lookedAt) => {
    expect(look(lookedAt, '2027-01-10T20:00').runs.map(label)).toEqual(['off 01-10T00:00', 'on 01-10T17:00']);
    expect(look(lookedAt, '2027-01-10T03:00').runs.map(label)).toEqual(['on 01-09T17:00', 'off 01-10T00:00']);
  });

  it('is waited for when it steps back a little, and while it has not been set', () => {
    expect(look('2027-01-10T17:00:01', '2027-01-10T16:59')).toEqual({
      runs: [],
      catchingUp: false,
      lookedAt: utc('2027-01-10T17:00:01'),
    });
    expect(look(undefined, '1970-01-02T00:00').runs).toEqual([]);
  });
});
