import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { ApiError, InputOf, OperationName, OutputOf, Reply } from '../../api/client/client.ts';
import { MAX_PAGE_ITEMS, type List } from '../../api/contract/list.ts';
import type { Resource } from '../../api/contract/operation.ts';
import { operationNamed } from '../../api/contract/operations.ts';
import { client } from './connection.ts';

export interface ReadOptions {
  /** What else the answer depends on, besides the operation's own resource. */
  also?: Resource[];
  /** For what changes without a write, such as counters. It rests while the tab is hidden. */
  everyMs?: number;
  enabled?: boolean;
  /** Shows the last input's answer until the new one is there, as a search should. */
  keepLast?: boolean;
}

export interface Read<Data> {
  data: Data | undefined;
  etag: string | undefined;
  error: ApiError | null;
  /** With `keepLast`: this is still the last input's answer. */
  stale: boolean;
  /** Reads it now. */
  reread: () => Promise<Reply<Data>>;
}

function useReply<Data>(
  name: OperationName,
  key: unknown,
  fetch: () => Promise<Reply<Data>>,
  { also = [], everyMs, enabled, keepLast }: ReadOptions,
): Read<Data> {
  const { resource } = operationNamed(name)!;
  const { data, error, refetch, isPlaceholderData } = useQuery<Reply<Data>, ApiError>({
    queryKey: [name, key],
    queryFn: fetch,
    meta: { follows: resource ? [resource, ...also] : also },
    refetchInterval: everyMs,
    staleTime: everyMs ?? Infinity,
    enabled,
    placeholderData: keepLast ? keepPreviousData : undefined,
  });
  const reread = async () => (await refetch({ throwOnError: true })).data!;
  return { data: data?.data, etag: data?.etag, error, stale: isPlaceholderData, reread };
}

/** A read operation's answer, read again whenever anyone changes what it covers. */
export function useRead<Name extends OperationName>(
  name: Name,
  input?: InputOf<Name>,
  options: ReadOptions = {},
): Read<OutputOf<Name>> {
  return useReply(name, input, () => client.call(name, input), options);
}

export type ItemOf<Name extends OperationName> =
  OutputOf<Name> extends { items: (infer Item)[] } ? Item : never;

/** Every page of a list, once. */
export async function readList<Name extends OperationName>(
  name: Name,
  input?: InputOf<Name>,
): Promise<Reply<ItemOf<Name>[]>> {
  const page = async (offset: number) =>
    (await client.call<string>(name, { ...input, offset, limit: MAX_PAGE_ITEMS })) as Reply<
      List<ItemOf<Name>>
    >;
  const { data, etag } = await page(0);
  const { items } = data;
  for (let at = MAX_PAGE_ITEMS; at < data.page.total; at += MAX_PAGE_ITEMS)
    items.push(...(await page(at)).data.items);
  return { data: items, etag };
}

/** `useRead` for a list, with every page of it. */
export function useList<Name extends OperationName>(
  name: Name,
  input?: InputOf<Name>,
  options: ReadOptions = {},
): Read<ItemOf<Name>[]> {
  return useReply(name, ['all', input], () => readList(name, input), options);
}
