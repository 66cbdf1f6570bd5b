import { z } from 'zod';
import type { FieldError } from './error-schema.ts';
import { memoize } from './memoize.ts';
import { Refusal } from './refusal.ts';
import { MAX_LAYOUT_POINTS } from './rig/points-schema.ts';
import { MAX_CANVAS_SIDE } from './rig/schema.ts';

const MAX_ERRORS = 20;
const ERRORS_IN_DETAIL = 3;
const SAMPLE_ITEMS = 100;
const SAMPLE_DEPTH = 5;
/** A longest length from here up guards the engine's resources; a shorter one is part of a value's shape. */
const SMALLEST_LIMIT: Record<string, number> = { array: 32, string: 10_000 };
/** Other bounds on a number are its range. */
const SIZE_LIMITS = [MAX_CANVAS_SIDE, MAX_LAYOUT_POINTS];
/** A compiled schema parses three times as fast, but compiling takes as long as about this many items do. */
const ITEMS_WORTH_COMPILING = 1000;

const compiled = memoize((schema: z.ZodType) => z.compile(schema));

/** The same schema, in whichever form is quicker for so many items. */
export function schemaFor<Value>(schema: z.ZodType<Value>, items: number): z.ZodType<Value> {
  return items < ITEMS_WORTH_COMPILING ? schema : (compiled(schema) as z.ZodType<Value>);
}

/** Parses, or refuses with the path of each field that is wrong. */
export function parseOrRefuse<Value>(schema: z.ZodType<Value>, value: unknown, hint: string): Value {
  // zod collects every issue, which takes seconds when a whole long list is wrong.
  const cut = { items: 0 };
  const sample = shortened(value, 0, cut);
  if (sample !== value) parseAll(schema, sample, hint);
  try {
    return parseAll(schemaFor(schema, cut.items), value, hint);
  } catch (error) {
    // It also spreads them into a call, which overflows the stack at about 100,000.
    if (!(error instanceof RangeError)) throw error;
    const detail = `A long list starts well, but most of what follows its first ${SAMPLE_ITEMS} items is wrong.`;
    throw new Refusal('VALIDATION_FAILED', detail, 'Send a part of it, to have the fields named.');
  }
}

/** The value with its long lists cut short, or itself if it has none. `cut` counts the items left out. */
function shortened(value: unknown, depth: number, cut: { items: number }): unknown {
  if (typeof value !== 'object' || value === null || depth >= SAMPLE_DEPTH) return value;
  if (ArrayBuffer.isView(value)) return value;
  const list = Array.isArray(value);
  const entries: [string, unknown][] = Object.entries(list ? value.slice(0, SAMPLE_ITEMS) : value);
  const short = entries.map(([key, inner]) => [key, shortened(inner, depth + 1, cut)] as const);
  const whole = !list || value.length <= SAMPLE_ITEMS;
  if (!whole) cut.items += value.length - SAMPLE_ITEMS;
  if (whole && short.every(([, inner], index) => inner === entries[index]![1])) return value;
  return list ? short.map(([, inner]) => inner) : Object.fromEntries(short);
}

function parseAll<Value>(schema: z.ZodType<Value>, value: unknown, hint: string): Value {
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
    ? `Required (${issue.expected})`
    : undefined;
}

/** A union only says "invalid". Where one choice has the right type, its complaints are the useful ones. */
function closestIssues(issue: z.core.$ZodIssue): z.core.$ZodIssue[] {
  if (issue.code !== 'invalid_union') return [issue];
  const [closest, other] = issue.errors.filter(
    ([first]) => first?.code !== 'invalid_type' || first.path.length,
  );
  if (!closest) return [{ ...issue, message: expectedTypes(issue) }];
  if (other) return [issue];
  return closest.slice(0, MAX_ERRORS).map((inner) => ({ ...inner, path: [...issue.path, ...inner.path] }));
}

function expectedTypes({ message, errors }: z.core.$ZodIssueInvalidUnion): string {
  const types = new Set(errors.flatMap(([first]) => (first?.code === 'invalid_type' ? first.expected : [])));
  return message === 'Invalid input' && types.size > 0
    ? `${message}: expected ${[...types].join(' or ')}`
    : message;
}

function fieldErrors(issue: z.core.$ZodIssue): FieldError[] {
  if (issue.code !== 'unrecognized_keys') return [{ path: issue.path.join('.'), message: issue.message }];
  return issue.keys
    .slice(0, MAX_ERRORS)
    .map((key) => ({ path: [...issue.path, key.slice(0, 100)].join('.'), message: 'Unknown field' }));
}

function isOverLimit(issue: z.core.$ZodIssue): boolean {
  if (issue.code !== 'too_big') return false;
  if (issue.origin === 'number') return SIZE_LIMITS.includes(Number(issue.maximum));
  return issue.maximum >= (SMALLEST_LIMIT[issue.origin] ?? Infinity);
}
