import { useQuery } from '@tanstack/react-query';
import type { InputOf } from '../../api/client/client.ts';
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
 * A still, for `<Picture>`. It is drawn again when `version` changes, and the old one shows meanwhile. One that has
 * scrolled out of sight before its turn is never asked for.
 */
export function usePicture<Name extends PictureOperation>(
  name: Name,
  input: InputOf<Name>,
  version: unknown,
) {
  return useQuery({
    queryKey: [name, input, version],
    queryFn: ({ signal }) =>
      inTurn(signal, async () => {
        const { png } = (await client.call<string>(name, input)).data as { png: Uint8Array<ArrayBuffer> };
        return createImageBitmap(new Blob([png]));
      }),
    gcTime: KEPT_MS,
    placeholderData: (last) => last,
  });
}
