import { appendFile, mkdir, readFile, rename, stat, truncate } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { AuditEntry } from '../contract/access.ts';
import type { List, ListInput } from '../contract/list.ts';
import { pageOf } from '../handlers/paging.ts';

/** Small files, as each is searched in one turn of the event loop. */
const FILE_BYTES = 1024 * 1024;
const FILES = 30;

/** One JSON object a line. Files are opened for each write, so `ledloom token` can add lines beside the engine. */
export class AuditFiles {
  /** The newest first. */
  private readonly files: string[];
  /** Of each file as it was last read, so that a page of a long log reads only the files that hold it. */
  private readonly counted = new Map<string, { version: string; lines: number }>();

  constructor(
    dataFolder: string,
    private readonly limits = { fileBytes: FILE_BYTES, files: FILES },
  ) {
    this.files = Array.from({ length: limits.files }, (_, age) =>
      join(dataFolder, 'audit', age === 0 ? 'audit.jsonl' : `audit.${age}.jsonl`),
    );
  }

  async append(entries: AuditEntry[]): Promise<void> {
    const newest = this.files[0]!;
    const size = (await stat(newest).catch(ifMissing(undefined)))?.size ?? 0;
    const isFull = size >= this.limits.fileBytes;
    if (size === 0) await mkdir(dirname(newest), { recursive: true });
    else if (isFull) await this.rotate();
    try {
      await appendFile(newest, entries.map((entry) => `${JSON.stringify(entry)}\n`).join(''));
    } catch (error) {
      // Half a line would spoil the next one too.
      await truncate(newest, isFull ? 0 : size).catch(() => undefined);
      throw error;
    }
  }

  async read({ search, offset, limit }: ListInput): Promise<List<AuditEntry>> {
    const items: AuditEntry[] = [];
    let total = 0;
    for (const file of this.files) {
      const stats = await stat(file).catch(ifMissing(undefined));
      if (!stats) continue;
      const version = `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
      const known = this.counted.get(file);
      if (
        !search &&
        known?.version === version &&
        (total + known.lines <= offset || total >= offset + limit)
      ) {
        total += known.lines;
        continue;
      }
      const lines = (await readFile(file, 'utf8').catch(ifMissing(''))).split('\n').filter(Boolean).reverse();
      this.counted.set(file, { version, lines: lines.length });
      const wanted = {
        search,
        offset: Math.max(0, offset - total),
        limit: Math.max(0, limit - Math.max(0, total - offset)),
      };
      const found = pageOf(lines, wanted, String, parseLine);
      items.push(...found.items.flat());
      total += found.page.total;
    }
    return { items, page: { offset, limit, total, returned: items.length } };
  }

  private async rotate(): Promise<void> {
    for (let age = this.files.length - 1; age > 0; age--) {
      await rename(this.files[age - 1]!, this.files[age]!).catch(ifMissing(undefined));
    }
  }
}

/** A power cut can leave half a line. */
function parseLine(line: string): AuditEntry[] {
  try {
    return [JSON.parse(line) as AuditEntry];
  } catch {
    return [];
  }
}

function ifMissing<Value>(value: Value) {
  return (error: NodeJS.ErrnoException): Value => {
    if (error.code === 'ENOENT') return value;
    throw error;
  };
}
