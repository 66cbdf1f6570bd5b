import { useQuery } from '@tanstack/react-query';
import type { InputOf } from '../../api/client/client.ts';
import type { Resource } from '../../api/contract/operation.ts';
import { client } from './connection.ts';

/** A browser opens six connections to a host, and edits must find one free. */
const AT_ONCE = 2;
const KEPT_MS = 120_000;

let running = 0;
const waiting: (() => void)[] = [];

async function inTurn<Result>(signal: AbortSignal, work: () => Promise<Result>): Promise<Result> {
  if (running >= AT_ONCE) await new Promise<void>((resume) => waiting.push(resume));
  else running++;
  try {
    signal.throwIfAborted();
    return await work();
  } finally {
    const next = waiting.shift();
    if (next) next();
    else running--;
  }
}

export type PictureOperation = 'get_thumbnail' | 'preview_look';

/**
 * A still, for `<Picture>`. It is drawn again when `version` or one of `follows` changes, and the old one shows meanwhile. One that has
 * scrolled out of sight before its turn is never asked for.
 */
export function usePicture<Name extends PictureOperation>(
  name: Name,
  input: InputOf<Name>,
  version: unknown,
  follows: Resource[] = [],
) {
  async function draw() {
    const { png } = (await client.call<string>(name, input)).data as { png: Uint8Array<ArrayBuffer> };
    return createImageBitmap(new Blob([png]));
  }
  return useQuery({
    queryKey: [name, input, version],
    // There are few previews, and each is being looked at.
    queryFn: ({ signal }) => (name === 'get_thumbnail' ? inTurn(signal, draw) : draw()),
    meta: { follows },
    gcTime: KEPT_MS,
    placeholderData: (last) => last,
  });
}
