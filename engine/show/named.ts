import { notFound, Refusal } from '../refusal.ts';

interface Named {
  name: string;
}

/** Letter case does not tell two names apart. */
function itemNamed<Item extends Named>(items: readonly Item[], name: string): Item | undefined {
  return items.find((item) => item.name.toLowerCase() === name.toLowerCase());
}

export function findNamed<Item extends Named>(
  items: readonly Item[],
  name: string,
  noun: string,
  list: string,
) {
  const item = itemNamed(items, name);
  if (item) return item;
  throw notFound('name', `There is no ${noun} named "${name}".`, `${list} gives the names.`);
}

/** `items` with one more, or with `item` in place of its namesake if that may be replaced. */
export function withNamed<Item extends Named>(
  items: readonly Item[],
  item: Item,
  { replace, most, noun }: { replace: boolean; most: number; noun: string },
): Item[] {
  const old = itemNamed(items, item.name);
  if (old && replace) return items.map((each) => (each === old ? item : each));
  if (old) {
    const hint = 'Choose another name, or set replace to true.';
    throw new Refusal('CONFLICT', `There is already a ${noun} named "${old.name}".`, hint);
  }
  if (items.length < most) return [...items, item];
  throw new Refusal('LIMIT_EXCEEDED', `There can be at most ${most} ${noun}s.`, 'Delete some.');
}
