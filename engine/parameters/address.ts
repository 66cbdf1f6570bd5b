/** Joins the parts of an address. In a name or id, `/` is written `%2F`, and a `%` that looks like that, `%25`. */
export function addressOf(...parts: string[]): string {
  return parts.map((part) => part.replace(/%(?=2[5f])/gi, '%25').replaceAll('/', '%2F')).join('/');
}

export function partsOf(address: string): string[] {
  return address
    .replace(/^\//, '')
    .split('/')
    .map((part) => part.replace(/%2[5f]/gi, decodeURIComponent));
}

/** The first part, in which letter case does not count. */
export const rootOf = (address: string) => partsOf(address)[0]!.toLowerCase();

/** The item of that name, or else the one whose name differs only in letter case. */
export function byName<Item>(items: readonly Item[], name: string, nameOf: (item: Item) => string) {
  const lower = name.toLowerCase();
  return (
    items.find((item) => nameOf(item) === name) ?? items.find((item) => nameOf(item).toLowerCase() === lower)
  );
}
