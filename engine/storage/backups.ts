import { rename, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { messageOf } from '../refusal.ts';
import { backupOf } from './layout.ts';

/** Keeps a second copy of each saved file, which the save does not wait for. */
export class Backups {
  private readonly waiting = new Map<string, Uint8Array>();
  private writing = Promise.resolve();

  constructor(
    private readonly folder: string,
    private readonly onWarning: (message: string) => void,
  ) {}

  keep(path: string, content: Uint8Array): void {
    if (!this.waiting.has(path)) this.writing = this.writing.then(() => this.write(path));
    this.waiting.set(path, content);
  }

  /** For a file that is deleted and that nobody would want back. */
  drop(path: string): void {
    const remove = () => rm(join(this.folder, backupOf(path)), { force: true });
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
      this.onWarning(`The spare copy of ${path} could not be written: ${messageOf(error)}`);
    }
  }
}
