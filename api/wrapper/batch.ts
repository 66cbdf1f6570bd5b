import { pacer } from '../../engine/pacer.ts';
import { Refusal, invalidField } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import { applyAs, authorise, protectShow } from '../access/rules.ts';
import type { BatchStep } from '../contract/batch.ts';
import type { Operation } from '../contract/operation.ts';
import type { Services } from '../handlers/handler.ts';
import type { Caller } from './caller.ts';
import { checkIfMatch } from './etags.ts';
import { findOperation, parseInput } from './operations.ts';
import { writeHandler } from './table.ts';
import type { Job, Step } from './job.ts';

/** They work on whole writes, and a batch is one. */
const NOT_IN_A_BATCH = ['batch', 'undo', 'redo'];
const DEEPEST_REFERENCE = 8;

/** Checks and prepares every write of a batch. Those that refer to earlier results are validated in their turn. */
export async function prepareBatch(
  steps: BatchStep[],
  caller: Caller,
  state: State,
  services: Services,
  cancel?: AbortSignal,
): Promise<Job> {
  const pace = pacer();
  const prepared: (Step & { operation: Operation; check(state: State): void })[] = [];
  for (const [index, { operation: name, input, ifMatch }] of steps.entries()) {
    await pace();
    const inStep = <Result>(work: () => Result): Result => {
      try {
        return work();
      } catch (error) {
        throw blame(error, index, name);
      }
    };
    const { operation, handler } = inStep(() => batchable(name, caller));
    // Spares a running show the slow work of a batch that it will refuse.
    if (index === 0) inStep(() => protectShow(state, caller, name, input));
    const refers = holdsReference(input, 0);
    if (refers && typeof handler !== 'function') {
      const hint = 'Write the value out, or send this write after the batch.';
      throw blame(
        new Refusal('VALIDATION_FAILED', 'It is prepared before the batch runs, so it takes no $ref.', hint),
        index,
        name,
      );
    }
    const parsed = refers ? undefined : inStep(() => parseInput(operation, input));
    const write =
      typeof handler === 'function'
        ? handler
        : await handler.prepare(state, parsed, services, cancel).catch((error) => {
            throw blame(error, index, name);
          });
    prepared.push({
      operation,
      check: (before) => inStep(() => checkIfMatch(before, operation, ifMatch)),
      apply: (before, context, results) =>
        inStep(() => {
          const given = refers ? parseInput(operation, resolve(input, results, 0)) : parsed;
          return applyAs(caller, operation, given, before, () => write(before, given, context));
        }),
    });
  }
  return {
    live: prepared.every(({ operation }) => operation.scope === 'control'),
    check: (before) => prepared.forEach((step) => step.check(before)),
    steps: prepared,
    resultOf: (results) => ({ results }),
  };
}

function batchable(name: string, caller: Caller) {
  const operation = findOperation(name);
  const handler = writeHandler(operation);
  if (operation.scope === 'read' || NOT_IN_A_BATCH.includes(name) || 'perform' in handler) {
    throw new Refusal('VALIDATION_FAILED', 'It cannot be part of a batch.', 'Call it on its own.');
  }
  authorise(caller, operation);
  return { operation, handler };
}

function blame(error: unknown, index: number, name: string): unknown {
  if (!(error instanceof Refusal)) return error;
  const at = `operations.${index}`;
  const errors = error.errors.map((fault) => ({ ...fault, path: `${at}.input.${fault.path}` }));
  const detail = `Nothing was applied, as ${at} (${name}) failed. ${error.message}`;
  return new Refusal(
    error.code,
    detail,
    error.hint,
    errors.length > 0 ? errors : [{ path: at, message: error.message }],
  );
}

function referenceIn(value: object): string | undefined {
  return '$ref' in value && typeof value.$ref === 'string' && Object.keys(value).length === 1
    ? value.$ref
    : undefined;
}

function holdsReference(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null || depth > DEEPEST_REFERENCE) return false;
  return (
    referenceIn(value) !== undefined || Object.values(value).some((inner) => holdsReference(inner, depth + 1))
  );
}

function resolve(value: unknown, results: readonly unknown[], depth: number): unknown {
  if (!holdsReference(value, depth)) return value;
  const reference = referenceIn(value as object);
  if (reference !== undefined)
    return reference.split('.').reduce<unknown>((at, key) => field(at, key, reference), results);
  if (Array.isArray(value)) return value.map((item) => resolve(item, results, depth + 1));
  const fields = Object.entries(value as object).map(([key, inner]) => [
    key,
    resolve(inner, results, depth + 1),
  ]);
  return Object.fromEntries(fields);
}

function field(value: unknown, key: string, reference: string): unknown {
  if (typeof value === 'object' && value !== null && Object.hasOwn(value, key))
    return Reflect.get(value, key);
  const hint = 'Write the index of an earlier write, from 0, and a field of its result, as in "0.id".';
  throw invalidField('$ref', `"${reference.slice(0, 100)}" is in no earlier result`, hint);
}
