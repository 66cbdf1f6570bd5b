import type { Operation } from '../contract/operation.ts';
import { handlers } from '../handlers/all.ts';
import type { Read, WriteHandler } from '../handlers/handler.ts';

// Each handler is checked against its own definition where it is written. Here they all look alike.
const handlerNamed = (name: string): unknown => Reflect.get(handlers, name);

export function readHandler({ name }: Operation): Read<unknown, unknown> {
  return handlerNamed(name) as Read<unknown, unknown>;
}

export function writeHandler({ name }: Operation): WriteHandler<unknown, unknown> {
  return handlerNamed(name) as WriteHandler<unknown, unknown>;
}
