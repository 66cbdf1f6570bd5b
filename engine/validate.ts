import type { z } from 'zod';
import type { FieldError } from './error-schema.ts';
import { Refusal } from './refusal.ts';

const MAX_ERRORS = 20;
const ERRORS_IN_DETAIL = 3;
/** A longest length from here up guards the engine's resources; a shorter one is part of a value's shape. */
const SMALLEST_LIMIT: Record<string, number> = { array: 32, string: 10_000 };

/** Parses, or refuses with the path of each field that is wrong. */
export function parseOrRefuse<Value>(schema: z.ZodType<Value>, value: unknown, hint: string): Value {
  const parsed = schema.safeParse(value, { error: sayRequired });
  if (parsed.success) return parsed.data;
  const issues = parsed.error.issues.slice(0, MAX_ERRORS).flatMap(closestIssues);
  const errors = issues.flatMap(fieldErrors).slice(0, MAX_ERRORS);
  const said = errors.slice(0, ERRORS_IN_DETAIL).map(({ path, message }) => `${path || 'input'}: ${message}`);
  if (errors.length > said.length) said.push('and more');
  throw new Refusal(
    issues.some(isOverLimit) ? 'LIMIT_EXCEEDED' : 'VALIDATION_FAILED',
    said.join('; '),
    hint,
    errors,
  );
}

function sayRequired(issue: z.core.$ZodRawIssue): string | undefined {
  return issue.code === 'invalid_type' && issue.input === undefined
    ? `Required: a ${issue.expected}`
    : undefined;
}

/** A union only says "invalid". Where one choice has the right type, its complaints are the useful ones. */
function closestIssues(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const [closest, other] = issue.errors.filter(
    ([first]) => first?.code !== 'invalid_type' || first.path.length,
  );
  if (!closest || other) return [issue];
  return closest.slice(0, MAX_ERRORS).map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }));
}

function fieldErrors(issue: z.core.$ZodIssue): FieldError[] {
  if (issue.code !== 'unrecognized_keys') return [{ path: issue.path.join('.'), message: issue.message }];
  return issue.keys
    .slice(0, MAX_ERRORS)
    .map((key) => ({ path: [...issue.path, key.slice(0, 100)].join('.'), message: 'Unknown field' }));
}

function isOverLimit(issue: z.core.$ZodIssue): boolean {
  return issue.code === 'too_big' && issue.maximum >= (SMALLEST_LIMIT[issue.origin] ?? Infinity);
}
