import { spaced } from '../../ui/words.ts';

/** Any input, such as `number 3, fade seconds 2`. */
export function inputInWords(value: unknown): string {
  if (typeof value === 'boolean') return value ? 'on' : 'off';
  if (typeof value === 'number') return String(Number(value.toFixed(4)));
  if (typeof value === 'string') return value;
  if (typeof value !== 'object' || value === null) return 'none';
  const part = (inner: unknown) =>
    inner && typeof inner === 'object' ? `(${inputInWords(inner)})` : inputInWords(inner);
  const parts = Array.isArray(value)
    ? value.map(part)
    : Object.entries(value).map(([field, inner]) =>
        field === 'operation' ? spaced(part(inner)) : `${spaced(field)} ${part(inner)}`,
      );
  return parts.join(', ');
}

/** With the date, unless that is today. */
export function momentOf(time: string, timeZone?: string): string {
  const date = new Date(time);
  const dayOf = (each: Date) => each.toLocaleDateString('en-GB', { timeZone, dateStyle: 'medium' });
  const clock = date.toLocaleTimeString('en-GB', { timeZone });
  const thisYear = new RegExp(` ${new Date().getFullYear()}$`);
  return dayOf(date) === dayOf(new Date()) ? clock : `${dayOf(date).replace(thisYear, '')} ${clock}`;
}

export function durationOf(seconds: number): string {
  const [minutes, hours, days] = [60, 3600, 86_400].map((unit) => Math.floor(seconds / unit));
  if (days) return `${days} d ${hours! % 24} h`;
  if (hours) return `${hours} h ${minutes! % 60} min`;
  return minutes ? `${minutes} min` : `${Math.floor(seconds)} s`;
}

export const sizeOf = (bytes: number) =>
  bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
