import { Refusal } from '../../engine/refusal.ts';
import { parseOrRefuse } from '../../engine/validate.ts';
import type { Operation } from '../contract/operation.ts';
import { operationNamed } from '../contract/operations.ts';

export function findOperation(name: string): Operation {
  const operation = operationNamed(name);
  if (operation) return operation;
  throw new Refusal('NOT_FOUND', `There is no operation named "${name}".`, '/openapi.json lists them all.');
}

export function parseInput({ name, input: schema }: Operation, input: unknown): unknown {
  const fields = Object.keys(schema.shape).join(', ') || 'no fields';
  return parseOrRefuse(schema, input, `Correct the input and try again. ${name} takes ${fields}.`);
}
