import type { List, ListInput } from '../contract/list.ts';

/** Searches `textOf` each item, cuts out the page, and calls `view` only for the items on it. */
export function pageOf<Item, View>(
  all: readonly Item[],
  { search, offset, limit }: ListInput,
  textOf: (item: Item) => string,
  view: (item: Item) => View,
): List<View> {
  const words = search?.toLowerCase().match(/\S+/g);
  const found = words
    ? all.filter((item) => {
        const text = textOf(item).toLowerCase();
        return words.every((word) => text.includes(word));
      })
    : all;
  const items = found.slice(offset, offset + limit).map((item) => view(item));
  return { items, page: { offset, limit, total: found.length, returned: items.length } };
}
