import { z } from 'zod';
import { hasBody, jsonSchemaOf, pathFields, type JsonSchema } from './json-schema.ts';
import { API_PREFIX, type Operation } from './operation.ts';
import { PROBLEM_TYPE, problemSchema } from './problem.ts';

const WRITE_PARAMETERS = [
  {
    name: 'dryRun',
    in: 'query',
    description: 'Runs every check and returns the result, but changes nothing',
    schema: { type: 'boolean', default: false },
  },
  {
    name: 'If-Match',
    in: 'header',
    description: 'An ETag from a read. If it is stale, the write is refused with PRECONDITION_FAILED',
    schema: { type: 'string' },
  },
];

export function openApiDocument(operations: readonly Operation[], version: string): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    const path = API_PREFIX + operation.route.replace(/:(\w+)/g, '{$1}');
    (paths[path] ??= {})[operation.method.toLowerCase()] = describeOperation(operation);
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Ledloom', version, description: 'A real-time render engine for LED walls.' },
    paths,
    security: [{}, { bearer: [] }, { apiKey: [] }],
    components: {
      schemas: { Problem: jsonSchemaOf(problemSchema, 'output') },
      securitySchemes: {
        bearer: { type: 'http', scheme: 'bearer' },
        apiKey: { type: 'apiKey', in: 'header', name: 'X-API-Key' },
      },
    },
  };
}

function describeOperation(operation: Operation): object {
  const input = jsonSchemaOf(operation.input, 'input');
  const inPath = pathFields(operation);
  const fields = Object.entries(input.properties ?? {});
  const inUrl = fields.filter(([name]) => inPath.includes(name) || !hasBody(operation));
  const parameters = inUrl.map(([name, schema]) => ({
    name,
    in: inPath.includes(name) ? 'path' : 'query',
    required: inPath.includes(name) || (input.required ?? []).includes(name),
    schema,
  }));
  const body: JsonSchema = {
    ...input,
    properties: Object.fromEntries(fields.filter((field) => !inUrl.includes(field))),
    required: input.required?.filter((name) => !inPath.includes(name)),
  };
  return {
    operationId: operation.name,
    description: operation.description,
    tags: [operation.route.split(/[/.]/)[1]],
    'x-scope': operation.scope,
    'x-destructive': operation.destructive,
    'x-idempotent': operation.idempotent,
    parameters: operation.scope === 'read' ? parameters : [...parameters, ...WRITE_PARAMETERS],
    ...(fields.length > inUrl.length && { requestBody: describeBody(operation, body) }),
    responses: {
      200: describeSuccess(operation),
      default: {
        description: 'Problem details, with the cause and the next step',
        content: { [PROBLEM_TYPE]: { schema: { $ref: '#/components/schemas/Problem' } } },
      },
    },
  };
}

function describeBody({ upload }: Operation, schema: JsonSchema): object {
  return {
    required: Boolean(schema.required?.length),
    content: { 'application/json': { schema }, ...(upload && { 'application/octet-stream': {} }) },
  };
}

/** The header that carries a field of a picture result: `settling` travels as `X-Settling`. */
export function headerOf(field: string): string {
  return `X${field.replace(/^.|[A-Z]/g, (letter) => `-${letter.toUpperCase()}`)}`;
}

function describeSuccess({ output, picture, scope }: Operation): object {
  const headers = { ETag: { schema: { type: 'string' } } };
  if (picture) {
    const fields = Object.entries(jsonSchemaOf(output, 'output').properties ?? {}).filter(
      ([name]) => name !== 'png',
    );
    const own = Object.fromEntries(fields.map(([name, schema]) => [headerOf(name), { schema }]));
    return { description: 'The picture', headers: { ...headers, ...own }, content: { 'image/png': {} } };
  }
  const reply = z.object({ data: output, ...(scope !== 'read' && { dryRun: z.literal(true).optional() }) });
  return {
    description: 'Done',
    headers,
    content: { 'application/json': { schema: jsonSchemaOf(reply, 'output') } },
  };
}
