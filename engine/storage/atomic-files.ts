import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, open, readdir, readFile, rename, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';

/** New contents by path inside the folder; `undefined` deletes. */
export type FileChanges = Map<string, Uint8Array | undefined>;

interface Move {
  path: string;
  /** The staged file that takes its place. Without one the file is deleted. */
  staged?: string;
}

const STAGING = '.pending';
const JOURNAL = join(STAGING, 'journal.json');
const MOST_OPEN_FILES = 64;

/**
 * Changes files durably, all or none. They are written in full beside the folder's own and then renamed into
 * place. Several renames are first listed in a journal, from which `finishInterruptedCommit` completes them.
 * A failure before `onStaged` has changed no file.
 */
export async function commitFiles(folder: string, changes: FileChanges, onStaged: () => void): Promise<void> {
  const inFolder = (path: string) => join(folder, path);
  const moves = [...changes].map(([path, content]): Move => ({ path, staged: content && stagingName() }));
  const writes = moves.flatMap(({ path, staged }) =>
    staged ? [{ staged, content: changes.get(path)! }] : [],
  );
  const journal = moves.length > 1 ? stagingName() : undefined;
  if (journal) writes.push({ staged: journal, content: Buffer.from(JSON.stringify(moves)) });
  try {
    // A journal that a read-only disk kept from being removed must never be played over this commit.
    await emptyStaging(folder);
    await eachInBatches(writes, ({ staged, content }) => writeSynced(inFolder(staged), content));
    onStaged();
    if (journal) {
      await rename(inFolder(journal), inFolder(JOURNAL));
      await syncFolder(inFolder(STAGING));
    }
    await applyMoves(folder, moves);
    if (journal) await rm(inFolder(JOURNAL));
  } catch (error) {
    await emptyStaging(folder);
    throw error;
  }
}

export async function finishInterruptedCommit(folder: string): Promise<void> {
  if (existsSync(join(folder, JOURNAL))) {
    const moves = JSON.parse(await readFile(join(folder, JOURNAL), 'utf8')) as Move[];
    const left = moves.filter(({ staged }) => !staged || existsSync(join(folder, staged)));
    // Deletions come first, so once a file has been renamed they are done, and its name may be in use again.
    await applyMoves(folder, left.length < moves.length ? left.filter(({ staged }) => staged) : left);
  }
  await emptyStaging(folder);
}

async function applyMoves(folder: string, moves: Move[]): Promise<void> {
  // Where letter case is ignored, a deleted file and a new one may have the same name.
  await allSettledOrThrow(
    moves.flatMap(({ path, staged }) => (staged ? [] : rm(join(folder, path), { force: true }))),
  );
  await allSettledOrThrow(
    moves.flatMap(({ path, staged }) => (staged ? rename(join(folder, staged), join(folder, path)) : [])),
  );
  const folders = new Set(moves.map(({ path }) => dirname(join(folder, path))));
  await eachInBatches([...folders], syncFolder);
}

function stagingName(): string {
  return join(STAGING, randomUUID());
}

async function emptyStaging(folder: string): Promise<void> {
  const staging = join(folder, STAGING);
  await mkdir(staging, { recursive: true });
  const names = await readdir(staging);
  if (names.length > 0) await rm(join(folder, JOURNAL), { force: true });
  for (const name of names) await rm(join(staging, name), { recursive: true, force: true });
}

async function writeSynced(path: string, content: Uint8Array): Promise<void> {
  const file = await open(path, 'wx');
  try {
    await file.writeFile(content);
    await file.sync();
  } finally {
    await file.close();
  }
}

/** A rename is durable only once its folder is. Windows cannot sync a folder. */
async function syncFolder(path: string): Promise<void> {
  if (process.platform === 'win32') return;
  const folder = await open(path, 'r');
  await folder.sync().finally(() => folder.close());
}

async function eachInBatches<Item>(items: Item[], work: (item: Item) => Promise<void>): Promise<void> {
  for (let at = 0; at < items.length; at += MOST_OPEN_FILES)
    await allSettledOrThrow(items.slice(at, at + MOST_OPEN_FILES).map(work));
}

/** Cleaning up after a failure must not race the writes that are still going. */
async function allSettledOrThrow(work: Promise<void>[]): Promise<void> {
  await Promise.allSettled(work);
  await Promise.all(work);
}
