import isEqual from 'fast-deep-equal';
import { useState } from 'react';
import { create } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { ApiError } from '../../api/client/client.ts';
import type { Read } from './reads.ts';

const MOST_TRIES = 3;

interface Entry {
  /** What was stored when the editing began. */
  base: unknown;
  value: unknown;
}

/** Kept outside the views, so that looking at another one loses nothing. */
const useEntries = create<ReadonlyMap<string, Entry>>(() => new Map());

function setEntry(key: string, entry: Entry | undefined): void {
  const entries = new Map(useEntries.getState());
  if (entry) entries.set(key, entry);
  else entries.delete(key);
  useEntries.setState(entries, true);
}

addEventListener('beforeunload', (event) => {
  if (useEntries.getState().size > 0) event.preventDefault();
});

/** What follows `prefix` in the keys of unsaved drafts. */
export function useEdited(prefix: string): string[] {
  const rests = (entries: ReadonlyMap<string, Entry>) =>
    [...entries.keys()].filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  return useEntries(useShallow(rests));
}

export interface Draft<Value> {
  /** The edited value, or else the stored one. Undefined until it has been read, and once it is deleted. */
  value: Value | undefined;
  set: (value: Value) => void;
  edited: boolean;
  /** Someone else has changed or deleted the stored value since the editing began. */
  overtaken: boolean;
  saving: boolean;
  /** Why the last save was refused. */
  error: ApiError | undefined;
  /** Says whether it was saved. An overtaken draft is saved only with `overwrite`. */
  save: (options?: { overwrite: boolean }) => Promise<boolean>;
  discard: () => void;
}

/**
 * An edit that is saved later. It never overwrites a change that the user has not been told of, and is kept until it
 * is saved or discarded. An ETag covers a whole list, so a save that loses to a change of another item is sent again.
 */
export function useDraft<Data, Value>(
  key: string,
  read: Read<Data>,
  pick: (data: Data) => Value | undefined,
  store: (value: Value, options: { ifMatch: string }) => Promise<unknown>,
): Draft<Value> {
  const entry = useEntries((entries) => entries.get(key));
  const [saving, setSaving] = useState(false);
  const [failure, setFailure] = useState<{ key: string; error: ApiError }>();
  const gone = read.error?.code === 'NOT_FOUND';
  const stored = read.data === undefined || gone ? undefined : pick(read.data);

  function set(value: Value) {
    const { base } = useEntries.getState().get(key) ?? { base: stored };
    // A save that is under way is about to replace what is stored.
    setEntry(key, isEqual(value, stored) && !saving ? undefined : { base, value });
  }

  async function send({ base, value }: Entry, overwrite: boolean): Promise<boolean> {
    for (let tries = 1; ; tries++) {
      const { data, etag } = await read.reread();
      if (!overwrite && !isEqual(pick(data), base)) return false;
      try {
        await store(value as Value, { ifMatch: etag });
        return true;
      } catch (error) {
        if ((error as ApiError).code !== 'PRECONDITION_FAILED' || tries === MOST_TRIES) throw error;
      }
    }
  }

  async function save({ overwrite } = { overwrite: false }): Promise<boolean> {
    const sent = useEntries.getState().get(key);
    if (!sent) return true;
    setSaving(true);
    setFailure(undefined);
    try {
      if (!(await send(sent, overwrite))) return false;
      // A save may rename the thing, which then cannot be read as before.
      const base = await read.reread().then(
        ({ data }) => pick(data),
        () => undefined,
      );
      const latest = useEntries.getState().get(key);
      setEntry(key, latest && latest !== sent ? { base, value: latest.value } : undefined);
      return true;
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      setFailure({ key, error });
      return false;
    } finally {
      setSaving(false);
    }
  }

  return {
    value: entry ? (entry.value as Value) : stored,
    set,
    edited: entry !== undefined,
    overtaken: !!entry && !saving && (read.data !== undefined || gone) && !isEqual(stored, entry.base),
    saving,
    error: failure?.key === key ? failure.error : undefined,
    save,
    discard() {
      setEntry(key, undefined);
      setFailure(undefined);
    },
  };
}
