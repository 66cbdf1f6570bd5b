import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import type { MediaFile } from '../media/feed.ts';
import { isMediaFile } from '../media/schema.ts';
import { realPathInside } from './confine.ts';

/**
 * The clips and images under the library folder, for `withMediaFiles`. None is opened. Hidden files, linked
 * folders and links that lead outside are passed over.
 */
export async function scanMedia(folder: string, within = ''): Promise<MediaFile[]> {
  // A folder or file may go while it is being read.
  const entries = await readdir(join(folder, within), { withFileTypes: true }).catch(() => []);
  const found = entries.map(async (entry) => {
    const name = within + entry.name;
    if (entry.name.startsWith('.')) return [];
    if (entry.isDirectory()) return scanMedia(folder, `${name}/`);
    if (!isMediaFile(name)) return [];
    const stats = await stat(entry.isSymbolicLink() ? realPathInside(folder, name) : join(folder, name));
    return stats.isFile() ? [{ folder, name, bytes: stats.size, modified: stats.mtimeMs }] : [];
  });
  return (await Promise.all(found.map((files) => files.catch(() => [])))).flat();
}
