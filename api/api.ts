import { takeStarted } from '../engine/live/queue.ts';
import type { Storage } from '../engine/storage/storage.ts';
import type { State } from '../engine/state.ts';
import type { Runtime } from '../workers/runtime.ts';
import type { Warnings } from './warnings.ts';
import { createCall } from './wrapper/call.ts';
import { ENGINE } from './wrapper/caller.ts';
import { Store } from './wrapper/store.ts';

/** Puts the operation table over a state, a data folder and the workers. Surfaces need only `call` and `store`. */
export function createApi(state: State, storage: Storage, runtime: Runtime, warnings: Warnings) {
  const store = new Store(state, { runtime, save: (next) => storage.save(next), onWarning: warnings.add });
  const call = createCall(store, {
    ...runtime,
    warnings: () => warnings.list(),
    readShow: (name) => storage.readShow(name),
  });
  const onTakeStarted = (id: number, time: number) =>
    store.control({ operation: 'take_started', caller: ENGINE }, (current) => ({
      state: takeStarted(current, id, time),
      result: undefined,
    }));
  return { store, call, onTakeStarted };
}
