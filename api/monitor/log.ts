import { hideIfSecret, withoutSecrets } from '../access/secrets.ts';
import type { LogEntry } from '../contract/monitor.ts';

const MOST_KEPT = 1000;
const LONGEST_TEXT = 2000;

type Level = LogEntry['level'];
type Fields = LogEntry['fields'];

/** Secrets are hidden before the cut, which could leave the start of one unrecognised. */
export const fitForLog = (text: string) =>
  withoutSecrets(text.slice(0, 2 * LONGEST_TEXT)).slice(0, LONGEST_TEXT);

/** The engine's one log. It keeps the newest entries for list_log, and hands each to `write`. */
export class Log {
  private readonly entries: LogEntry[] = [];
  private lastId = 0;

  constructor(private readonly write: (entry: LogEntry) => void) {}

  add(level: Level, event: string, message: string, given: Fields = {}): void {
    const fields: Fields = {};
    for (const [name, value] of Object.entries(given))
      fields[name] = typeof value === 'string' ? fitForLog(hideIfSecret(name, value) as string) : value;
    const time = new Date().toISOString();
    const entry = { id: ++this.lastId, time, level, event, message: fitForLog(message), fields };
    if (this.entries.push(entry) > MOST_KEPT) this.entries.shift();
    this.write(entry);
  }

  /** Newest first. */
  list(least: Level): LogEntry[] {
    return this.entries
      .filter(({ level }) => least === 'info' || level === least || level === 'error')
      .reverse();
  }
}
