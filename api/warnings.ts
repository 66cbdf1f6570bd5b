import type { Warning } from './contract/status.ts';

const MOST_KEPT = 100;
const LONGEST_MESSAGE = 2000;

/** What went wrong since the start, for get_status. A repeat is counted, and not logged again. */
export class Warnings {
  private readonly byMessage = new Map<string, Warning>();

  constructor(private readonly log: (message: string) => void) {}

  readonly add = (fullMessage: string): void => {
    const message = fullMessage.slice(0, LONGEST_MESSAGE);
    const count = (this.byMessage.get(message)?.count ?? 0) + 1;
    if (!this.byMessage.delete(message)) this.log(fullMessage);
    this.byMessage.set(message, { message, time: new Date().toISOString(), count });
    if (this.byMessage.size > MOST_KEPT) this.byMessage.delete(this.byMessage.keys().next().value!);
  };

  list(): Warning[] {
    return [...this.byMessage.values()];
  }
}
