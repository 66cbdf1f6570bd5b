import type { ErrorCode, FieldError } from './error-schema.ts';

/** Input that the engine will not take. The message names the cause and `hint` the next step. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly code: ErrorCode,
    detail: string,
    readonly hint: string,
    readonly errors: readonly FieldError[] = [],
  ) {
    super(detail);
  }
}

/** Refuses one field of the input. `path` is dotted, as in `fixtures.0.patch.address`. */
export function invalidField(path: string, message: string, hint: string): Refusal {
  return new Refusal('VALIDATION_FAILED', `${path}: ${message}`, hint, [{ path, message }]);
}

/** Refuses a field that names something which is not there. */
export function notFound(path: string, message: string, hint: string): Refusal {
  return new Refusal('NOT_FOUND', message, hint, [{ path, message }]);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
