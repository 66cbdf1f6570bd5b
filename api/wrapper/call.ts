import type { State } from '../../engine/state.ts';
import { applyAs, authorise, protectShow } from '../access/rules.ts';
import { batchOperation, type BatchStep } from '../contract/batch.ts';
import type { Operation } from '../contract/operation.ts';
import type { DirectWrite, PreparedWrite, Services, Write } from '../handlers/handler.ts';
import { withLoad } from '../media/loads.ts';
import { withSetAside } from '../set-aside.ts';
import { prepareBatch } from './batch.ts';
import type { Caller } from './caller.ts';
import { repeatableContext } from './context.ts';
import { checkIfMatch, etagOf, type Tagged } from './etags.ts';
import { runAtOnce, runInSlices, type Job } from './job.ts';
import { requireShow, ShowLoading } from './open-show.ts';
import type { Store } from './store.ts';
import { findOperation, parseInput } from './operations.ts';
import { readHandler, writeHandler } from './table.ts';

export interface CallOptions {
  caller: Caller;
  dryRun?: boolean;
  ifMatch?: string;
  /** A streamed upload. */
  body?: AsyncIterable<Uint8Array>;
  /** The caller has given up or gone. That ends a wait for a person; other writes still apply. */
  cancel?: AbortSignal;
}

export interface Reply {
  data: unknown;
  /** Of the operation's resource: as read, as written, or as a dry run found it. */
  etag: string;
}

/** The one way in for every surface. It rejects with a `Refusal`, and then nothing has changed. */
export type Call = (name: string, input: unknown, options: CallOptions) => Promise<Reply>;

export function createCall(store: Store, services: Services): Call {
  const loading = new ShowLoading();
  const tagged = (state: State, { resource }: Operation): Tagged =>
    resource === 'tokens' ? { ...state, tokens: services.tokens.list() } : state;

  async function perform(
    operation: Operation,
    handler: DirectWrite<unknown, unknown>,
    input: unknown,
    options: CallOptions,
  ): Promise<Reply> {
    checkIfMatch(tagged(store.state, operation), operation, options.ifMatch);
    const data = await handler.perform(input, services, { ...options, state: store.state });
    return { data, etag: etagOf(tagged(store.state, operation), operation) };
  }

  async function prepare(
    operation: Operation,
    handler: Write<unknown, unknown> | PreparedWrite<unknown, unknown>,
    input: unknown,
    { caller, cancel }: CallOptions,
  ): Promise<Job> {
    const change =
      typeof handler === 'function' ? handler : await handler.prepare(store.state, input, services, cancel);
    return {
      live: operation.scope === 'control',
      check: () => {},
      steps: [
        {
          apply: (state, context) =>
            applyAs(caller, operation, input, state, () => change(state, input, context)),
        },
      ],
      resultOf: ([result]) => result,
    };
  }

  async function write(
    operation: Operation,
    input: unknown,
    { caller, dryRun, ifMatch, body, cancel }: CallOptions,
  ): Promise<Reply> {
    const { name } = operation;
    let job: Job;
    if (operation === batchOperation) {
      job = await prepareBatch(
        (input as { operations: BatchStep[] }).operations,
        caller,
        store.state,
        services,
        cancel,
      );
    } else {
      protectShow(store.state, caller, name, input);
      const handler = writeHandler(operation);
      if ('perform' in handler) return perform(operation, handler, input, { caller, dryRun, ifMatch, body });
      job = await prepare(operation, handler, input, { caller, cancel });
    }
    const amend = operation === batchOperation && (input as { amend?: boolean }).amend;
    const cause = { operation: name, caller, dryRun, amend };
    let before = store.state;
    const begin = (state: typeof before) => {
      caller.confirm?.();
      checkIfMatch((before = state), operation, ifMatch);
      job.check(state);
      return repeatableContext(services.now(), caller);
    };
    let written;
    if (job.live) {
      const context = begin(store.state);
      written = store.control(cause, (state) => runAtOnce(job, state, context()));
    } else {
      written = await store.setUp(cause, (state) => runInSlices(job, state, begin(state)()));
    }
    let data = written.result;
    if (operation.loads && !dryRun) data = await withLoad(written, store, services.renderer.feeds);
    if (operation.loads) data = withSetAside(data, written.state, services.renderer.setAside);
    return { data, etag: etagOf(dryRun ? before : written.state, operation) };
  }

  return async (name, rawInput, options) => {
    const { caller, dryRun } = options;
    const operation = findOperation(name);
    // A body can arrive long after the headers that were admitted.
    caller.confirm?.();
    // A batch needs the scopes of its writes, and no other.
    if (operation !== batchOperation) authorise(caller, operation);
    const input = parseInput(operation, rawInput);
    const steps = operation === batchOperation ? (input as { operations: BatchStep[] }).operations : [];
    const names = new Set([name, ...steps.map((step) => step.operation)]);
    loading.check(names);
    if (operation.scope === 'read') {
      const { state } = store;
      requireShow(state, operation);
      const etag = etagOf(tagged(state, operation), operation);
      return { data: await readHandler(operation)(state, input, services, caller), etag };
    }

    const run = () => write(operation, input, options);
    return dryRun ? run() : loading.during(names, run);
  };
}
