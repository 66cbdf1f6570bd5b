import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The documents of a data folder that are not whole JSON. Staged files are not documents yet. */
export function unreadableFiles(data: string): string[] {
  const names = readdirSync(data, { recursive: true, encoding: 'utf8' });
  return names.filter((name) => {
    if (!/\.json(\.bak)?$/.test(name) || name.startsWith('library/')) return false;
    try {
      JSON.parse(readFileSync(join(data, name), 'utf8'));
      return false;
    } catch {
      return true;
    }
  });
}
