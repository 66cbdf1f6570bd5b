import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { Refusal, invalidField } from '../../engine/refusal.ts';
import { jsonSchemaOf, type JsonSchema } from '../contract/json-schema.ts';
import type { Operation } from '../contract/operation.ts';

type UrlFields = Record<string, string | string[]>;

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const BOOLEANS = new Map(Object.entries({ true: true, 1: true, false: false, 0: false }));

/** Path, query and body as the operation's one input. What does not fit is passed on, for validation to name. */
export function requestInput(
  operation: Operation,
  request: FastifyRequest,
): { input: object; dryRun: boolean } {
  const { dryRun = 'false', ...query } = request.query as UrlFields;
  const input = new Map(Object.entries(bodyFields(request.body)));
  for (const [name, text] of [...Object.entries(query), ...Object.entries(request.params as UrlFields)]) {
    const field = Object.hasOwn(operation.input.shape, name) ? operation.input.shape[name] : undefined;
    // A form leaves its empty fields in the query.
    if (field && text === '') continue;
    const value = field ? fromText(text, schemaOf(field)) : text;
    if (input.has(name) && input.get(name) !== value) {
      throw invalidField(
        name,
        'Given twice, with different values',
        'Give it once, in the URL or in the body.',
      );
    }
    input.set(name, value);
  }
  const dry = BOOLEANS.get(String(dryRun).toLowerCase());
  if (dry === undefined) throw invalidField('dryRun', 'Must be true or false', 'Write ?dryRun=true.');
  return { input: Object.fromEntries(input), dryRun: dry };
}

function bodyFields(body: unknown): object {
  if (body === undefined) return {};
  if (Buffer.isBuffer(body)) return { base64: body.toString('base64') };
  if (typeof body === 'object' && body !== null && !Array.isArray(body)) return body;
  throw new Refusal(
    'VALIDATION_FAILED',
    'The body is not a JSON object.',
    'Send the fields as {"name": value}.',
  );
}

const schemas = new WeakMap<object, JsonSchema>();

function schemaOf(field: z.core.$ZodType): JsonSchema {
  return schemas.getOrInsertComputed(field, () => jsonSchemaOf(field as z.ZodType, 'input'));
}

function fromText(text: string | string[], schema: JsonSchema): unknown {
  const choices = schema.anyOf ?? schema.oneOf ?? [schema];
  const choice = (type: string) => choices.find((each) => [each.type].flat().some((own) => own === type));
  const list = choice('array');
  if (list) return [text].flat().map((item) => fromText(item, (list.items ?? {}) as JsonSchema));
  if (Array.isArray(text)) return text;
  if ((choice('number') ?? choice('integer')) && DECIMAL.test(text)) return Number(text);
  return (choice('boolean') && BOOLEANS.get(text.toLowerCase())) ?? text;
}
