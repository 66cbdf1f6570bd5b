import { QueryClient, type Query } from '@tanstack/react-query';

/** What has been read from the engine. It stays fresh until the engine says that it has changed. */
export const queries = new QueryClient({
  defaultOptions: {
    // A venue's network often has no internet, which a browser may call being offline.
    queries: { staleTime: Infinity, retry: false, networkMode: 'always', refetchOnReconnect: false },
  },
});

const cache = queries.getQueryCache();
/** Reads that were under way when their subject changed, so that their answer may be the old one. */
const overtaken = new WeakSet<Query>();

cache.subscribe(({ query }) => {
  const settled = query as Query;
  if (settled.state.fetchStatus === 'idle' && overtaken.delete(settled))
    queueMicrotask(() => refresh(settled));
});

/** One read at a time for each, so a fader that makes 30 changes a second cancels none. */
function refresh(query: Query): void {
  if (query.state.fetchStatus === 'fetching') overtaken.add(query);
  else void queries.invalidateQueries({ predicate: (each) => each === query });
}

const holds = (outer: string, inner: string) => `${inner}.`.startsWith(`${outer}.`);

export function refreshReadsOf(resources: readonly string[]): void {
  for (const query of cache.getAll()) {
    const follows = (query.meta?.follows ?? []) as string[];
    if (follows.some((own) => resources.some((each) => holds(own, each) || holds(each, own)))) refresh(query);
  }
}

export function refreshAllReads(): void {
  cache.getAll().forEach(refresh);
}
