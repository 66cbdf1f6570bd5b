import { Refusal } from '../../engine/refusal.ts';
import { parseOrRefuse } from '../../engine/validate.ts';
import type { Operation } from '../contract/operation.ts';
import { operations } from '../contract/operations.ts';

const byName = new Map<string, Operation>(operations.map((operation) => [operation.name, operation]));

export function findOperation(name: string): Operation {
  const operation = byName.get(name);
  if (operation) return operation;
  throw new Refusal('NOT_FOUND', `There is no operation named "${name}".`, '/openapi.json lists them all.');
}

export function parseInput({ name, input: schema }: Operation, input: unknown): unknown {
  const fields = Object.keys(schema.shape).join(', ') || 'no fields';
  return parseOrRefuse(schema, input, `Correct the input and try again. ${name} takes ${fields}.`);
}
