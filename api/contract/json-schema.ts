import { z } from 'zod';
import type { Operation } from './operation.ts';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

export function jsonSchemaOf(schema: z.ZodType, io: 'input' | 'output'): JsonSchema {
  const json = z.toJSONSchema(schema, { io, unrepresentable: 'any', cycles: 'throw' });
  delete json.$schema;
  return json;
}

/** The input fields that stand in the route. */
export function pathFields({ route }: Operation): string[] {
  return [...route.matchAll(/:(\w+)/g)].map(([, name]) => name!);
}

/** Whether the input that is not in the route travels as a JSON body, and not in the query. */
export function hasBody({ method }: Operation): boolean {
  return method !== 'GET' && method !== 'DELETE';
}
