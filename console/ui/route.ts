import { useSyncExternalStore } from 'react';

/** The address of a place, such as `hrefOf('design', 'shaders', '/sources/plasma')`. */
export const hrefOf = (...parts: string[]) => `#/${parts.map(encodeURIComponent).join('/')}`;

export function goTo(...parts: string[]): void {
  location.hash = hrefOf(...parts);
}

function subscribe(onChange: () => void) {
  addEventListener('hashchange', onChange);
  return () => removeEventListener('hashchange', onChange);
}

/** Where the operator is: the view, its section, and what is open in it. */
export function useRoute(): (string | undefined)[] {
  const hash = useSyncExternalStore(subscribe, () => location.hash);
  // Unlike decodeURIComponent, this takes any text.
  return hash
    .split('/')
    .slice(1)
    .map((part) => new URLSearchParams(`=${part}`).get('')!);
}
