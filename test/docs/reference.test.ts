import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { z } from 'zod';
import { jsonSchemaOf } from '../../api/contract/json-schema.ts';
import { packagePath } from '../../engine/package.ts';
import { FieldLists } from '../../reference/fields.ts';
import { referencePage } from '../../reference/page.ts';

test('the reference follows the operations', () => {
  const written = readFileSync(packagePath('docs/reference.md'), 'utf8').replaceAll('\r', '');
  expect(written, 'docs/reference.md is stale. Renew it with `npm run reference`').toBe(referencePage());
});

test('fields show their ranges, defaults and shapes, and a shape is written out once', () => {
  const wait = z.union([
    z.object({ seconds: z.number().gt(0) }),
    z.object({ beats: z.int().min(1).max(64) }),
  ]);
  const lists = new FieldLists();
  const linesOf = (shape, operation) => lists.of(jsonSchemaOf(z.object(shape), 'input'), operation);
  const size = z.int().optional();
  const days = z.array(z.enum(['sat', 'sun'])).max(2);
  expect(
    linesOf({ wait, width: size, height: size, days: days.default([]).describe('As */2') }, 'first'),
  ).toEqual([
    '- **`wait`** (object)',
    '  - either',
    '    - **`seconds`** (number over 0)',
    '  - or',
    '    - **`beats`** (integer 1 to 64)',
    '- `width`, `height` (integer)',
    '- `days` (list of up to 2 × `sat`, `sun`; by default `[]`): As \\*/2',
  ]);
  expect(linesOf({ every: wait.nullish() }, 'second')).toEqual([
    '- `every` (object or null): As `wait` in [first](#first)',
  ]);
});
