import { Refusal } from '../../engine/refusal.ts';
import { parseOrRefuse } from '../../engine/validate.ts';
import type { Operation } from '../contract/operation.ts';
import { operations } from '../contract/operations.ts';
import { handlers } from '../handlers/all.ts';
import type { Read, WriteHandler } from '../handlers/handler.ts';

const byName = new Map<string, Operation>(operations.map((operation) => [operation.name, operation]));
// Each handler is checked against its own definition where it is written. Here they all look alike.
const handlerNamed = (name: string): unknown => Reflect.get(handlers, name);

export function findOperation(name: string): Operation {
  const operation = byName.get(name);
  if (operation) return operation;
  throw new Refusal('NOT_FOUND', `There is no operation named "${name}".`, '/openapi.json lists them all.');
}

export function readHandler({ name }: Operation): Read<unknown, unknown> {
  return handlerNamed(name) as Read<unknown, unknown>;
}

export function writeHandler({ name }: Operation): WriteHandler<unknown, unknown> {
  return handlerNamed(name) as WriteHandler<unknown, unknown>;
}

export function parseInput({ name, input: schema }: Operation, input: unknown): unknown {
  const fields = Object.keys(schema.shape).join(', ') || 'no fields';
  return parseOrRefuse(schema, input, `Correct the input and try again. ${name} takes ${fields}.`);
}
