import type { Warning } from './contract/status.ts';
import { fitForLog, type Log } from './monitor/log.ts';

const MOST_KEPT = 100;

/** What went wrong since the start, for get_status. A repeat is counted, and not logged again. */
export class Warnings {
  private readonly byMessage = new Map<string, Warning>();

  constructor(readonly log: Log) {}

  readonly add = (fullMessage: string): void => {
    const message = fitForLog(fullMessage);
    const count = (this.byMessage.get(message)?.count ?? 0) + 1;
    if (!this.byMessage.delete(message)) this.log.add('warning', 'warning', message);
    this.byMessage.set(message, { message, time: new Date().toISOString(), count });
    if (this.byMessage.size > MOST_KEPT) this.byMessage.delete(this.byMessage.keys().next().value!);
  };

  list(): Warning[] {
    return [...this.byMessage.values()];
  }
}
