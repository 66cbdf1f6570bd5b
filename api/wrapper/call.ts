import { batchOperation, type BatchStep } from '../contract/batch.ts';
import type { Operation } from '../contract/operation.ts';
import type { Services } from '../handlers/handler.ts';
import { prepareBatch } from './batch.ts';
import { authorise, type Caller } from './caller.ts';
import { repeatableContext } from './context.ts';
import { checkIfMatch, etagOf } from './etags.ts';
import { runAtOnce, runInSlices, type Job } from './job.ts';
import type { Store } from './store.ts';
import { findOperation, parseInput, readHandler, writeHandler } from './table.ts';

export interface CallOptions {
  caller: Caller;
  dryRun?: boolean;
  ifMatch?: string;
}

export interface Reply {
  data: unknown;
  /** Of the operation's resource: as read, as written, or as a dry run found it. */
  etag: string;
}

/** The one way in for every surface. It rejects with a `Refusal`, and then nothing has changed. */
export type Call = (name: string, input: unknown, options: CallOptions) => Promise<Reply>;

export function createCall(store: Store, services: Services): Call {
  async function prepare(operation: Operation, input: unknown, caller: Caller): Promise<Job> {
    if (operation === batchOperation) {
      return prepareBatch((input as { operations: BatchStep[] }).operations, caller, store.state, services);
    }
    const handler = writeHandler(operation);
    const write =
      typeof handler === 'function' ? handler : await handler.prepare(store.state, input, services);
    return {
      live: operation.scope === 'control',
      check: () => {},
      steps: [{ apply: (state, context) => write(state, input, context) }],
      resultOf: ([result]) => result,
    };
  }

  return async (name, rawInput, { caller, dryRun, ifMatch }) => {
    const operation = findOperation(name);
    // A batch needs the scopes of its writes, and no other.
    if (operation !== batchOperation) authorise(caller, operation);
    const input = parseInput(operation, rawInput);
    if (operation.scope === 'read') {
      const { state } = store;
      return { data: await readHandler(operation)(state, input, services), etag: etagOf(state, operation) };
    }

    const job = await prepare(operation, input, caller);
    const cause = { operation: name, caller, dryRun };
    let before = store.state;
    const begin = (state: typeof before) => {
      checkIfMatch((before = state), operation, ifMatch);
      job.check(state);
      return repeatableContext(services.now());
    };
    let written;
    if (job.live) {
      const context = begin(store.state);
      written = store.control(cause, (state) => runAtOnce(job, state, context()));
    } else {
      written = await store.setUp(cause, (state) => runInSlices(job, state, begin(state)()));
    }
    return { data: written.result, etag: etagOf(dryRun ? before : written.state, operation) };
  };
}
