import { randomBytes } from 'node:crypto';
import { Refusal } from '../../engine/refusal.ts';
import type { State } from '../../engine/state.ts';
import type { Operation } from '../contract/operation.ts';

/** The state, and for an operation on tokens their list. */
export type Tagged = State & { tokens?: object };

/** Keeps a tag from an earlier run from matching by chance. */
const RUN = randomBytes(4).toString('hex');
const versions = new WeakMap<object, number>();
let lastVersion = 0;

/** The state is immutable, so an object's identity is its version and nothing is hashed. */
function tagAt(state: Tagged, path: string): string {
  let part: object = state;
  for (const key of path.split('.').slice(1)) {
    const inner: unknown = Reflect.get(part, key);
    if (typeof inner !== 'object' || inner === null) break;
    part = inner;
  }
  return `${path}:${RUN}:${versions.getOrInsertComputed(part, () => ++lastVersion)}`;
}

function pathOf({ resource }: Operation): string {
  return resource ? `state.${resource}` : 'state';
}

export function etagOf(state: Tagged, operation: Operation): string {
  return `"${tagAt(state, pathOf(operation))}"`;
}

/**
 * A tag names what it covers. It passes if that is unchanged and is the operation's resource or something that
 * holds it. An operation with no resource of its own, such as a batch, takes the tag of any read.
 */
export function checkIfMatch(state: Tagged, operation: Operation, ifMatch: string | undefined): void {
  if (ifMatch === undefined || ifMatch.trim() === '*') return;
  const own = pathOf(operation);
  const tags = [...ifMatch.matchAll(/(state[\w.]*):\w+:\d+/g)];
  const related = tags.filter(([, path]) => !operation.resource || `${own}.`.startsWith(`${path}.`));
  if (related.some(([tag, path]) => tag === tagAt(state, path!))) return;
  throw new Refusal(
    'PRECONDITION_FAILED',
    related.length > 0
      ? `What ${operation.name} would change has changed since that ETag was read. Nothing was written.`
      : `If-Match holds no ETag of what ${operation.name} changes. Nothing was written.`,
    'Read it again, check that the edit still makes sense, and send it with the new ETag.',
  );
}
