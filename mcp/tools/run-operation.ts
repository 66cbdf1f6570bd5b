import type { CallToolResult } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { ApiError } from '../../api/client/client.ts';
import { API_PREFIX, type Operation } from '../../api/contract/operation.ts';
import { operations as table } from '../../api/contract/operations.ts';
import { jsonResult } from '../result.ts';
import { attempt, type Reach } from '../session.ts';
import { pictureOf } from './pictures.ts';

export const operations: readonly Operation[] = table;

/** A list whose own default is longer than the first gets the second. */
const PAGE_ITEMS = { longest: 50, instead: 25 };
const NARROWING_FIELDS = ['limit', 'search', 'compact'];

export const writeOptionsSchema = z.object({
  dryRun: z.boolean().optional(),
  ifMatch: z.string().optional().describe('An etag'),
  confirm: z.boolean().optional().describe('True deletes. Otherwise it only shows what would go'),
});

type Input = Record<string, unknown>;

export function isDelete({ method, name }: Operation): boolean {
  return method === 'DELETE' || /^(delete|remove)_/.test(name);
}

/** The page size for an agent, where the operation's own would fill its context. */
export function shorterPage({ input: { shape } }: Operation): number | undefined {
  const own = shape.offset && shape.limit && z.safeParse(shape.limit, undefined).data;
  return typeof own === 'number' && own > PAGE_ITEMS.longest ? PAGE_ITEMS.instead : undefined;
}

/** Every way to an operation leads through here, so read-only mode and confirmation hold for them all. */
export async function runOperation(
  operation: Operation,
  input: Input,
  { confirm, ...options }: z.infer<typeof writeOptionsSchema>,
  session: Reach,
): Promise<CallToolResult> {
  if (operation.scope !== 'read' && session.options.readOnly) throw readOnlyError(operation.name);
  if (operation.picture) return pictureOf(operation, input, session);
  const { engine } = session;
  if (confirm || !deletes(operation, input)) {
    const reply = await engine.call(operation.name, { limit: shorterPage(operation), ...input }, options);
    return jsonResult({ ...reply }, howToAskForLess(operation));
  }
  const reply = await engine.call(operation.name, input, { ...options, dryRun: true });
  const body = {
    note: 'Nothing was changed. This is what would go: call again with confirm: true to do it.',
    wouldDelete: await readTarget(operation, input, session),
    ...reply,
  };
  return jsonResult(body, 'With confirm: true, the call applies in full.');
}

export function readOnlyError(name: string): ApiError {
  return new ApiError(
    'FORBIDDEN',
    `${name} writes, and this MCP server is in read-only mode.`,
    'Ask the operator to turn read-only mode off. preview_look still shows what a change would look like.',
  );
}

function deletes(operation: Operation, input: Input): boolean {
  if (operation.name !== 'batch' || !Array.isArray(input.operations)) return isDelete(operation);
  const names = new Set(input.operations.map((step: Input | null) => step?.operation));
  return operations.some((each) => names.has(each.name) && isDelete(each));
}

/** The thing itself, where a read shares the route of the delete. A delete's own result is often just an id. */
async function readTarget({ route, method }: Operation, input: Input, { engine }: Reach): Promise<unknown> {
  const read = operations.find(
    (each) => each.method === 'GET' && each.route === route && !each.input.shape.limit,
  );
  if (!read) return method === 'DELETE' ? input : undefined;
  const fields = Object.entries(input).filter(([name]) => Object.hasOwn(read.input.shape, name));
  const reply = await attempt(engine.call(read.name, Object.fromEntries(fields)));
  return reply instanceof ApiError ? input : reply.data;
}

function howToAskForLess({ scope, input, method, route }: Operation): string {
  if (scope !== 'read') return 'The write itself was not cut. Read the result back in pages.';
  const fields = NARROWING_FIELDS.filter((name) => name in input.shape);
  if (fields.length > 0) return `Ask for less with ${fields.join(' or ')}.`;
  return `Use a list operation for less, or ${method} ${API_PREFIX}${route} over REST for the whole.`;
}
