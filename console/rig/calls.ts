import { keepPreviousData, useQuery } from '@tanstack/react-query';
import type { CallOptions, InputOf, OperationName } from '../../api/client/client.ts';
import { queries } from '../link/cache.ts';
import { client } from '../link/connection.ts';
import { useList, useRead } from '../link/reads.ts';
import { write } from '../link/writes.ts';

/** Long enough to climb a ladder and look. */
const TEST_SECONDS = 600;

export const useFixtures = () => useList('list_fixtures', {}, { also: ['rig'] });

export const useOutputHealth = () => useList('get_dmx_output_health', {}, { everyMs: 1000, also: ['rig'] });

export const useNetworks = () => useList('list_network_interfaces', {}, { everyMs: 5000 }).data ?? [];

/** A test ends by itself, and a walk moves on. */
export const useTest = () => useRead('get_test_pattern', {}, { everyMs: 500 }).data;

export async function setTest(test: InputOf<'set_test_pattern'>): Promise<void> {
  await write('set_test_pattern', { timeoutSeconds: TEST_SECONDS, ...test });
  // The banner would otherwise move the page a moment later, under a finger.
  await queries.invalidateQueries({ queryKey: ['get_status'] });
}

/** What a write would do, tried again whenever the rig changes. `key` tells apart what the input does not. */
export function useDryRun<Name extends OperationName>(
  name: Name,
  input: InputOf<Name>,
  { enabled, key, ...options }: CallOptions & { enabled?: boolean; key?: unknown },
) {
  return useQuery({
    queryKey: [name, input, key],
    queryFn: ({ signal }) => client.call(name, input, { ...options, signal, dryRun: true }),
    meta: { follows: ['rig', 'typeLibrary'] },
    placeholderData: keepPreviousData,
    gcTime: 0,
    enabled,
  });
}

export const step = <Name extends OperationName>(operation: Name, input: InputOf<Name>) => ({
  operation,
  input: input as Record<string, unknown>,
});

/** In a batch, stands for an id in an earlier write's result. */
export const idFrom = (path: string) => ({ $ref: path }) as unknown as string;
