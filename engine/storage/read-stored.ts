import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Refusal } from '../refusal.ts';
import { NewerFormat, parseJson } from './document.ts';
import { backupOf } from './layout.ts';

export interface Stored<Content> {
  /** Left out if there is no file, or no good copy of it. */
  content?: Content;
  /** The file itself holds the content. */
  intact: boolean;
  /** It is damaged, and no copy of it could be made. */
  isUnkept?: boolean;
}

export type Decode<Content> = (json: unknown, label: string) => Content | Promise<Content>;

/** Reads a file, or else its last good copy. A newer format is refused, and so is a file that cannot be read. */
export async function readStored<Content>(
  folder: string,
  path: string,
  decode: Decode<Content>,
  onWarning: (message: string) => void,
  keepsDamaged = true,
): Promise<Stored<Content>> {
  const attempt = async (file: string): Promise<{ content?: Content; damage?: string; isUnkept?: true }> => {
    if (!existsSync(file)) return {};
    try {
      return { content: await decode(parseJson(await readFile(file), 'It'), file) };
    } catch (error) {
      if (!(error instanceof Refusal) || error instanceof NewerFormat) throw error;
      const copy = keepsDamaged && (await keepAside(file, 'damaged').catch(() => undefined));
      return copy
        ? { damage: `${error.message}. It is kept as ${copy}` }
        : { damage: error.message, isUnkept: true };
    }
  };
  const { content, damage, isUnkept } = await attempt(join(folder, path));
  if (damage === undefined) return { content, intact: content !== undefined };
  const backup = await attempt(join(folder, backupOf(path)));
  const outcome = backup.content ? 'Its last good copy was opened.' : 'There is no good copy of it.';
  onWarning(`${path} is damaged: ${damage}. ${outcome}`);
  return { content: backup.content, intact: false, isUnkept };
}

/** Copies a file to a name made from its contents, so that keeping it twice makes one copy. */
export async function keepAside(file: string, reason: string): Promise<string> {
  const bytes = await readFile(file);
  const copy = `${file}.${reason}-${createHash('sha256').update(bytes).digest('hex').slice(0, 8)}`;
  await writeFile(copy, bytes);
  return copy;
}
