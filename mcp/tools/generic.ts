import { z } from 'zod';
import { ApiError } from '../../api/client/client.ts';
import { jsonSchemaOf } from '../../api/contract/json-schema.ts';
import { listInput } from '../../api/contract/list.ts';
import { API_PREFIX, type Operation } from '../../api/contract/operation.ts';
import { operationNamed } from '../../api/contract/operations.ts';
import { problemSchema, STATUS_OF } from '../../api/contract/problem.ts';
import { searchOperations } from '../../api/contract/search.ts';
import { jsonResult } from '../result.ts';
import type { Reach } from '../session.ts';
import { ERROR_ADVICE } from './error-advice.ts';
import { agentInput } from './operation-tools.ts';
import { isDelete, runOperation, writeOptionsSchema } from './run-operation.ts';
import { ownTool, type Tool } from './tool.ts';

const operationName = z.string().max(100).describe('Its name, such as record_cue');

function named(name: string): Operation {
  const operation = operationNamed(name);
  if (operation) return operation;
  const near = searchOperations(name).slice(0, 3);
  const guess = near.length > 0 ? `The nearest are ${near.map((each) => each.name).join(', ')}. ` : '';
  throw new ApiError(
    'NOT_FOUND',
    `There is no operation named "${name}".`,
    `${guess}search_api_operations lists them.`,
  );
}

function partsOf(operation: Operation, status?: number) {
  const { picture, output, scope } = operation;
  const errors = (Object.keys(STATUS_OF) as (keyof typeof STATUS_OF)[])
    .filter((code) => status === undefined || STATUS_OF[code] === status)
    .map((code) => ({ code, status: STATUS_OF[code], advice: ERROR_ADVICE[code] }));
  const options = scope === 'read' ? [] : ['dryRun', 'ifMatch', ...(isDelete(operation) ? ['confirm'] : [])];
  return {
    request: { input: jsonSchemaOf(agentInput(operation), 'input'), options },
    responses: { 200: { picture, data: jsonSchemaOf(output, 'output') } },
    errors: { fields: Object.keys(problemSchema.shape), codes: errors },
  };
}

const searchTool = ownTool({
  name: 'search_api_operations',
  description:
    'Finds operations of the engine, of which only the common ones are tools of their own. Then read one with ' +
    'describe_api_operation and run it with call_api_operation.',
  input: z.strictObject({
    query: z
      .string()
      .max(500)
      .default('')
      .describe('What you want to do, such as "undo". Empty lists them all'),
    offset: listInput().offset,
    limit: listInput(10).limit,
  }),
  run({ query, offset, limit }, { options }: Reach) {
    const found = searchOperations(query).filter(({ scope }) => scope === 'read' || !options.readOnly);
    const items = found
      .slice(offset, offset + limit)
      .map(({ name, scope, description }) => ({ name, scope, description }));
    const page = { offset, limit, total: found.length, returned: items.length };
    return jsonResult({ data: { items, page } }, 'Ask for less with limit or query.');
  },
});

const describeTool: Tool<Reach> = ownTool({
  name: 'describe_api_operation',
  description: "Gives an operation's whole input schema, its result and its errors, or one of these.",
  input: z.strictObject({
    operation: operationName,
    part: z.enum(['request', 'responses', 'errors']).optional(),
    status: z.int().optional().describe('Only the answer with this HTTP status, such as 200 or 409'),
  }),
  run({ operation: name, part, status }) {
    const operation = named(name);
    const parts = partsOf(operation, status);
    if (status !== undefined && status !== 200 && parts.errors.codes.length === 0) {
      const known = [...new Set([200, ...Object.values(STATUS_OF)])].join(', ');
      throw new ApiError(
        'NOT_FOUND',
        `${name} never answers with status ${status}.`,
        `Ask for one of ${known}.`,
      );
    }
    const only = status === undefined ? part : status === 200 ? 'responses' : 'errors';
    const { description, method, route, scope, destructive, idempotent } = operation;
    const summary = {
      name,
      description,
      route: `${method} ${API_PREFIX}${route}`,
      scope,
      destructive,
      idempotent,
    };
    const data = { ...summary, ...(only ? { [only]: parts[only] } : parts) };
    return jsonResult({ data }, 'Ask for one part, or one status.');
  },
});

const callTool = ownTool({
  name: 'call_api_operation',
  description:
    'Runs any operation by name, pictures included. A delete, or a batch with one, only shows what would go ' +
    "unless confirm is true. Scope: the operation's own.",
  scope: 'any',
  writes: 'some',
  destructive: true,
  idempotent: false,
  input: z.strictObject({
    operation: operationName,
    input: z.looseObject({}).default({}).describe("The operation's fields"),
    ...writeOptionsSchema.shape,
  }),
  run: ({ operation, input, ...options }, session: Reach) =>
    runOperation(named(operation), input, options, session),
});

export const genericTools = [searchTool, describeTool, callTool];
