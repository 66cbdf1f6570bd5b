import { Refusal } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import { MAX_SHOWS } from './schema.ts';

/** The shows of the data folder. The open one's contents are `State.show`. */
export interface Shelf {
  /** Null if the show that was open could not be read. `State.show` then stays blank, and is not saved. */
  readonly open: string | null;
  /** That show, which the next start tries again. */
  readonly wanted?: string;
  readonly closed: readonly ClosedShow[];
}

export interface ClosedShow {
  readonly name: string;
  /** Left out while the show is only on disk. Once here, it is never older than its file. */
  readonly show?: Show;
}

export const FIRST_SHOW_NAME = 'Untitled';
export const FIRST_SHELF: Shelf = { open: FIRST_SHOW_NAME, closed: [] };

/** Names are also file names, and some file systems ignore letter case. */
export function sameName(a: string, b: string): boolean {
  return a.toUpperCase().toLowerCase() === b.toUpperCase().toLowerCase();
}

export function showNames({ open, closed }: Shelf): string[] {
  return [open ?? [], ...closed.map(({ name }) => name)].flat();
}

export function isOpen({ open }: Shelf, name: string): boolean {
  return open !== null && sameName(open, name);
}

/** The open show's name, or a refusal. */
export function openName({ open, wanted }: Shelf): string {
  if (open !== null) return open;
  throw new Refusal(
    'NO_SHOW_OPEN',
    `No show is open, as "${wanted}" could not be read.`,
    'The warnings of get_status say why. Use open_show or new_show.',
  );
}

export function findClosed(shelf: Shelf, name: string): ClosedShow {
  const found =
    shelf.closed.find((entry) => entry.name === name) ??
    shelf.closed.find((entry) => sameName(entry.name, name));
  if (found) return found;
  const message = `There is no show named "${name}".`;
  throw new Refusal('NOT_FOUND', message, 'list_shows gives the names.', [{ path: 'name', message }]);
}

export function checkRoomForShow(shelf: Shelf, name: string): void {
  const taken = showNames(shelf).find((other) => sameName(other, name));
  if (taken !== undefined) {
    const message = `There is already a show named "${taken}".`;
    throw new Refusal('CONFLICT', message, 'Give another name, or delete that show.', [
      { path: 'name', message },
    ]);
  }
  if (showNames(shelf).length >= MAX_SHOWS) {
    throw new Refusal('LIMIT_EXCEEDED', `A data folder holds at most ${MAX_SHOWS} shows.`, 'Delete some.');
  }
}

/** Opens `name`, and puts away the show that was open with its `contents`. */
export function switchTo(shelf: Shelf, name: string, contents: Show): Shelf {
  const others = shelf.closed.filter((entry) => entry.name !== name);
  const left = shelf.open === null ? [] : [{ name: shelf.open, show: contents }];
  return { open: name, closed: [...others, ...left] };
}
