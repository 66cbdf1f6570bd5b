import { z } from 'zod';
import { errorCodeSchema, fieldErrorSchema, type ErrorCode } from '../../engine/error-schema.ts';

export const PROBLEM_TYPE = 'application/problem+json';

/** RFC 9457 problem details. */
export const problemSchema = z.object({
  type: z.string(),
  title: z.string(),
  status: z.int(),
  code: errorCodeSchema,
  detail: z.string().describe('The cause'),
  hint: z.string().describe('The next step'),
  errors: z.array(fieldErrorSchema).optional().describe('The fields that are wrong'),
});
export type Problem = z.infer<typeof problemSchema>;

export const STATUS_OF: Record<ErrorCode, number> = {
  VALIDATION_FAILED: 400,
  UNAUTHORIZED: 401,
  FORBIDDEN: 403,
  NOT_FOUND: 404,
  CONFLICT: 409,
  PATCH_CONFLICT: 409,
  SHOW_RUNNING: 409,
  NO_SHOW_OPEN: 409,
  PRECONDITION_FAILED: 412,
  LIMIT_EXCEEDED: 413,
  SHADER_REJECTED: 422,
  INTERNAL_ERROR: 500,
  SHOW_NOT_READY: 503,
  MAIN_THREAD_TIMEOUT: 503,
  RENDERER_UNAVAILABLE: 503,
  FRAME_LOOP_STALLED: 503,
  STORAGE_FAILED: 507,
};
