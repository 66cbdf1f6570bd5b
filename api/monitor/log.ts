import { hideIfSecret, withoutSecrets } from '../access/secrets.ts';
import { LOG_LEVELS, type LogEntry, type LogLevel } from '../contract/monitor.ts';

const MOST_KEPT = 1000;
const LONGEST_TEXT = 2000;
/** For each level, so that chatter cannot crowd out a fault. */
const MOST_A_MINUTE = 200;

type Fields = LogEntry['fields'];

/** Secrets are hidden before the cut, which could leave the start of one unrecognised. */
export const fitForLog = (text: string) =>
  withoutSecrets(text.slice(0, 2 * LONGEST_TEXT)).slice(0, LONGEST_TEXT);

/** The engine's one log. It keeps the newest entries for list_log, and hands each to `write`. */
export class Log {
  private readonly entries: LogEntry[] = [];
  private readonly thisMinute = new Map<LogLevel, number>();
  private lastId = 0;

  constructor(private readonly write: (entry: LogEntry) => void) {}

  add(level: LogLevel, event: string, message: string, fields: Fields = {}): void {
    const count = (this.thisMinute.get(level) ?? 0) + 1;
    this.thisMinute.set(level, count);
    if (count === 1) setTimeout(() => this.endMinute(level), 60_000).unref();
    if (count <= MOST_A_MINUTE) this.record(level, event, message, fields);
  }

  /** Newest first. */
  list(least: LogLevel): LogEntry[] {
    const wanted = LOG_LEVELS.slice(LOG_LEVELS.indexOf(least));
    return this.entries.filter(({ level }) => wanted.includes(level)).reverse();
  }

  private endMinute(level: LogLevel): void {
    const count = this.thisMinute.get(level)! - MOST_A_MINUTE;
    this.thisMinute.delete(level);
    if (count > 0)
      this.record(level, 'log_flooded', `${count} more entries of the last minute were left out.`, { count });
  }

  private record(level: LogLevel, event: string, message: string, given: Fields): void {
    const fields: Fields = {};
    for (const [name, value] of Object.entries(given))
      fields[name] = typeof value === 'string' ? fitForLog(hideIfSecret(name, value) as string) : value;
    const time = new Date().toISOString();
    const entry = { id: ++this.lastId, time, level, event, message: fitForLog(message), fields };
    if (this.entries.push(entry) > MOST_KEPT) this.entries.shift();
    this.write(entry);
  }
}
