import { invalidField, Refusal } from '../refusal.ts';
import { type Show, SHOW_LIMITS } from './schema.ts';

const MOST_NAMED = 30;

export function checkRoomFor(show: Show, list: keyof typeof SHOW_LIMITS): void {
  if (show[list].length < SHOW_LIMITS[list]) return;
  const detail = `A show holds at most ${SHOW_LIMITS[list]} ${list}.`;
  throw new Refusal('LIMIT_EXCEEDED', detail, 'Delete some, or start another show.');
}

export function checkDistinct<Item>(
  items: readonly Item[],
  keyOf: (item: Item) => string | number,
  field: string,
  what: string,
): void {
  const seen = new Set<string | number>();
  for (const key of items.map(keyOf)) {
    if (seen.has(key))
      throw invalidField(field, `the ${what} ${key} appears twice`, `Use each ${what} once.`);
    seen.add(key);
  }
}

/** Such as "cues 1, 2.5, 7", kept short however many there are. */
export function named(noun: string, names: readonly (string | number)[]): string {
  const rest = names.length > MOST_NAMED ? ` and ${names.length - MOST_NAMED} more` : '';
  return `${names.length > 1 ? `${noun.replace(/ry$/, 'rie')}s` : noun} ${names.slice(0, MOST_NAMED).join(', ')}${rest}`;
}

/** `items` with `item` at `position`, which counts from 1; by default where it is, or else last. */
export function placed<Item extends { id: string }>(items: Item[], item: Item, position?: number): Item[] {
  const others = items.filter(({ id }) => id !== item.id);
  const last = others.length + 1;
  if (position !== undefined && position > last) {
    throw invalidField('position', `must be from 1 to ${last}`, 'Positions count from 1.');
  }
  const current = items.findIndex(({ id }) => id === item.id) + 1;
  return others.toSpliced((position ?? (current || last)) - 1, 0, item);
}
