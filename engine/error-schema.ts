import { z } from 'zod';

export const errorCodeSchema = z.enum([
  'VALIDATION_FAILED',
  'NOT_FOUND',
  'CONFLICT',
  'UNAUTHORIZED',
  'FORBIDDEN',
  'PRECONDITION_FAILED',
  'PATCH_CONFLICT',
  'SHOW_RUNNING',
  'NO_SHOW_OPEN',
  'SHOW_NOT_READY',
  'MAIN_THREAD_TIMEOUT',
  'SHADER_REJECTED',
  'LIMIT_EXCEEDED',
  'RENDERER_UNAVAILABLE',
  'FRAME_LOOP_STALLED',
  'STORAGE_FAILED',
  'INTERNAL_ERROR',
]);
export type ErrorCode = z.infer<typeof errorCodeSchema>;

export const fieldErrorSchema = z.object({
  path: z.string(),
  message: z.string(),
  line: z.int().optional().describe("In a shader's text, from 1"),
});
export type FieldError = z.infer<typeof fieldErrorSchema>;
