import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../refusal.ts';
import { backupOf } from './layout.ts';

/** Keeps a second copy of each saved file, which the save does not wait for. */
export class Backups {
  private readonly waiting = new Map<string, Uint8Array>();
  /** Tried again after the next save, so that a full disk leaves no copy out of date for good. */
  private readonly failed = new Map<string, Uint8Array>();
  private writing = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly onWarning: (message: string) => void,
  ) {}

  keep(path: string, content: Uint8Array): void {
    for (const [due, bytes] of new Map([...this.failed, [path, content]])) {
      if (!this.waiting.has(due)) this.writing = this.writing.then(() => this.write(due));
      this.waiting.set(due, bytes);
    }
    this.failed.clear();
  }

  /** For a file that is deleted and that nobody would want back. */
  drop(path: string): void {
    const remove = () => {
      this.failed.delete(path);
      return rm(join(this.folder, backupOf(path)), { force: true });
    };
    this.writing = this.writing.then(remove).catch((error) => this.onWarning(messageOf(error)));
  }

  finished(): Promise<void> {
    return this.writing;
  }

  private async write(path: string): Promise<void> {
    const bytes = this.waiting.get(path)!;
    this.waiting.delete(path);
    const draft = join(this.folder, '.backup-draft');
    try {
      await writeFile(draft, bytes);
      await rename(draft, join(this.folder, backupOf(path)));
    } catch (error) {
      if (!this.waiting.has(path)) this.failed.set(path, bytes);
      await rm(draft, { force: true }).catch(() => undefined);
      this.onWarning(`The spare copy of ${path} could not be written: ${messageOf(error)}`);
    }
  }
}
