import { messageOf } from '../../engine/refusal.ts';
import type { AuditEntry } from '../contract/access.ts';
import type { List, ListInput } from '../contract/list.ts';
import { WriteQueue } from '../wrapper/write-queue.ts';
import type { AuditFiles } from './audit-files.ts';

const GATHER_MS = 1000;
/** In one gathering, for one caller and operation. Further controls share one entry. */
const MOST_RUNS = 20;

export type Action = Omit<AuditEntry, 'time' | 'count'>;

export class AuditLog {
  /** In the order of each entry's last call. */
  private readonly gathered = new Map<string, AuditEntry>();
  private readonly runCounts = new Map<string, number>();
  private readonly queue = new WriteQueue();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly files: AuditFiles,
    private readonly onWarning: (message: string) => void,
  ) {}

  /** Writes an entry of its own, after those gathered so far. */
  record(action: Action): Promise<void> {
    return this.flush([{ time: new Date().toISOString(), ...action }]);
  }

  /** Within a second, calls to the same `control` by one caller become one entry: the last, with a count. */
  gather(action: Action, control: string): void {
    const source = JSON.stringify([action.surface, action.name, action.operation, action.refused]);
    const runs = this.runCounts.get(source) ?? 0;
    const key = this.gathered.has(source + control) || runs < MOST_RUNS ? source + control : source;
    const earlier = this.gathered.get(key);
    if (!this.gathered.delete(key)) this.runCounts.set(source, runs + 1);
    const count = earlier && (earlier.count ?? 1) + 1;
    this.gathered.set(key, { time: new Date().toISOString(), ...action, count });
    this.timer ??= setTimeout(() => void this.flush(), GATHER_MS);
  }

  /** Through the queue, so that no rotation falls in the middle. */
  read(input: ListInput): Promise<List<AuditEntry>> {
    void this.flush();
    return this.queue.run(() => this.files.read(input));
  }

  /** A log that cannot be written is reported, and stops no show. */
  flush(last: AuditEntry[] = []): Promise<void> {
    const entries = [...this.gathered.values(), ...last];
    this.gathered.clear();
    this.runCounts.clear();
    clearTimeout(this.timer);
    this.timer = undefined;
    return this.queue
      .run(async () => (entries.length > 0 ? this.files.append(entries) : undefined))
      .catch((error) => this.onWarning(`The audit log could not be written: ${messageOf(error)}`));
  }
}
