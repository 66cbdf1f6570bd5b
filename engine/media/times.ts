import type { Wording } from './feed.ts';

const TIME_OF_DAY = /^([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?$/;
const DATE_AND_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?) ?(Z|[+-]\d\d:\d\d)?)?$/i;

/** The moment in milliseconds, or NaN. A time of day means the first one from `after` on. */
export function readMoment(text: string, after: number): number {
  const time = TIME_OF_DAY.exec(text.trim());
  if (time) {
    const date = new Date(after);
    const setTime = () => date.setHours(Number(time[1]), Number(time[2]), Number(time[3] ?? 0), 0);
    if (setTime() < after) date.setDate(date.getDate() + 1);
    return setTime();
  }
  const [, day, clock = '00:00', zone = ''] = DATE_AND_TIME.exec(text.trim()) ?? [];
  // Date.parse would take 30 February for a day in March.
  const isDay = day !== undefined && new Date(day).toJSON()?.startsWith(day);
  return isDay ? Date.parse(`${day}T${clock}${zone.toUpperCase()}`) : NaN;
}

export function isTimeZone(timeZone: string): boolean {
  try {
    return Boolean(new Intl.DateTimeFormat('en', { timeZone }));
  } catch {
    return false;
  }
}

/** What a text feed says at `date`, in milliseconds, when it has been showing for `seconds`. */
export function wordsAt(wording: Wording, date: number, seconds: number): string {
  if (wording.kind === 'text') return wording.text;
  if (wording.kind === 'clock') {
    const parts = new Intl.DateTimeFormat('en', {
      timeZone: wording.timeZone || undefined,
      hourCycle: wording.hour12 ? 'h12' : 'h23',
      hour: wording.hour12 ? 'numeric' : '2-digit',
      minute: '2-digit',
      second: wording.showSeconds ? '2-digit' : undefined,
    }).formatToParts(date);
    return parts.flatMap(({ value }) => (/^\d+$/.test(value) ? value : [])).join(':');
  }
  const { until, endText } = wording;
  const exact = until ? (readMoment(until, date - seconds * 1000) - date) / 1000 : wording.seconds - seconds;
  const left = Math.max(0, Math.ceil(exact));
  if (left === 0 && endText) return endText;
  const [days, hours, minutes] = [left / 86_400, (left / 3600) % 24, (left / 60) % 60].map(Math.floor);
  const parts = [...(left >= 3600 ? [hours] : []), minutes, left % 60];
  const clock = parts.map((part, index) => String(part).padStart(index > 0 || days ? 2 : 1, '0')).join(':');
  return days ? `${days}d ${clock}` : clock;
}
