import { type FSWatcher, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../refusal.ts';

/** Writes to other files, such as a clip that is being copied in, are no news for `onChange`. */
const OF_INTEREST = /\.(fs|frag|glsl|vs|vert|png|jpe?g|gif|webp|bmp)$/i;

/** One watcher for each folder: on Linux, Node's recursive one would watch every file. */
export class FolderWatch {
  /** By name and inode, since a folder that is replaced needs a new watcher. */
  private watchers = new Map<string, FSWatcher>();

  constructor(
    private readonly root: string,
    private readonly onChange: () => void,
    private readonly onWarning: (message: string) => void,
    private readonly onAnyChange: () => void,
  ) {}

  /** Watches just these folders, and says whether any is new, and so may have changed unseen. */
  cover(folders: string[]): boolean {
    const before = this.watchers;
    this.watchers = new Map();
    for (const folder of folders) {
      const path = join(this.root, folder);
      try {
        const { ino, birthtimeMs } = statSync(path);
        const key = `${ino} ${birthtimeMs} ${folder}`;
        this.watchers.set(key, before.get(key) ?? this.watch(path));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== 'ENOENT')
          this.onWarning(`Changes in ${path} will not be noticed: ${messageOf(error)}`);
      }
    }
    for (const [key, watcher] of before) if (!this.watchers.has(key)) watcher.close();
    const hasNew = [...this.watchers.keys()].some((key) => !before.has(key));
    if (hasNew) this.onAnyChange();
    return hasNew;
  }

  private watch(path: string): FSWatcher {
    return watch(path, { persistent: false }, (event, name) => {
      this.onAnyChange();
      if (event === 'rename' || name === null || OF_INTEREST.test(name)) this.onChange();
    }).on('error', this.onChange);
  }
}
