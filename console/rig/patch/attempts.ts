import { useQuery } from '@tanstack/react-query';
import { create } from 'zustand';
import { ApiError, type OutputOf } from '../../../api/client/client.ts';
import type { Patch } from '../../../engine/rig/schema.ts';
import { client } from '../../link/connection.ts';
import { write } from '../../link/writes.ts';

/** By fixture, the addresses that were typed and found taken. The engine still sends to the old ones. */
export const useAttempts = create<ReadonlyMap<string, Patch>>(() => new Map());

export function forget(ids: Iterable<string>): void {
  const attempts = new Map(useAttempts.getState());
  for (const id of ids) attempts.delete(id);
  useAttempts.setState(attempts, true);
}

async function apply(patches: ReadonlyMap<string, Patch>): Promise<void> {
  await write('update_patch', { changes: [...patches].map(([id, patch]) => ({ fixtures: [id], ...patch })) });
  forget(patches.keys());
}

/** Keeps an address that is taken, and tries it with the others that wait, which is how two fixtures swap. */
export async function readdress(id: string, patch: Patch): Promise<void> {
  try {
    await apply(new Map([[id, patch]]));
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== 'PATCH_CONFLICT') throw error;
    const attempts = new Map(useAttempts.getState()).set(id, patch);
    useAttempts.setState(attempts, true);
    if (attempts.size > 1) await apply(attempts).catch(() => {});
  }
}

export type Check = OutputOf<'check_patch'>;

/** What stands in the way of each attempt now. One whose fixture or output has gone is dropped. */
export function useChecks(): ReadonlyMap<string, Check> | undefined {
  const attempts = [...useAttempts()];
  async function check([id, patch]: [string, Patch]) {
    try {
      return [[id, (await client.call('check_patch', { id, ...patch })).data] as const];
    } catch (error) {
      if ((error as ApiError).status) forget([id]);
      return [];
    }
  }
  return useQuery({
    queryKey: ['check_patch', attempts],
    queryFn: async () => new Map((await Promise.all(attempts.map(check))).flat()),
    meta: { follows: ['rig'] },
  }).data;
}
