import type { ErrorCode, FieldError } from '../../engine/error-schema.ts';
import type { Problem } from '../contract/problem.ts';

export type ClientErrorCode =
  | ErrorCode
  /** Nothing answered, or not in time. */
  | 'ENGINE_UNREACHABLE'
  /** Something else answered. */
  | 'NOT_LEDLOOM'
  /** The engine is of a version that lacks the operation. */
  | 'ENDPOINT_NOT_AVAILABLE';

/** Why a call failed. The message names the cause and `hint` the next step. */
export class ApiError extends Error {
  override readonly name = 'ApiError';

  constructor(
    readonly code: ClientErrorCode,
    detail: string,
    readonly hint: string,
    readonly errors: readonly FieldError[] = [],
    /** The HTTP status, if the engine itself refused. */
    readonly status?: number,
  ) {
    super(detail);
  }

  static from({ code, detail, hint, errors, status }: Problem): ApiError {
    return new ApiError(code, detail, hint, errors, status);
  }

  toJSON() {
    const { code, message: detail, hint, errors, status } = this;
    return { code, detail, hint, ...(errors.length > 0 && { errors }), status };
  }
}
