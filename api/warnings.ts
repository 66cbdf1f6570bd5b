import type { LogLevel } from './contract/monitor.ts';
import type { Warning } from './contract/status.ts';
import { fitForLog, type Log } from './monitor/log.ts';

const MOST_KEPT = 100;
const LOG_AGAIN_MS = 60_000;

/** What went wrong since the start, for get_status. A repeat is counted, and logged at most once a minute. */
export class Warnings {
  private readonly byMessage = new Map<string, { warning: Warning; loggedAt: number }>();

  constructor(readonly log: Log) {}

  /** The `onWarning` for one part of the engine, whose warnings are logged as that event. */
  as(event: string, level: LogLevel = 'warning'): (message: string) => void {
    return (fullMessage) => {
      const message = fitForLog(fullMessage);
      const known = this.byMessage.get(message);
      const count = (known?.warning.count ?? 0) + 1;
      let loggedAt = known?.loggedAt ?? -Infinity;
      if (performance.now() - loggedAt >= LOG_AGAIN_MS) {
        loggedAt = performance.now();
        this.log.add(level, event, message, known && { times: count });
      }
      this.byMessage.delete(message);
      this.byMessage.set(message, { warning: { message, time: new Date().toISOString(), count }, loggedAt });
      if (this.byMessage.size > MOST_KEPT) this.byMessage.delete(this.byMessage.keys().next().value!);
    };
  }

  list(): Warning[] {
    return [...this.byMessage.values()].map(({ warning }) => warning);
  }
}
