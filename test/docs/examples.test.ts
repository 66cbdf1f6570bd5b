import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { operationNamed } from '../../api/contract/operations.ts';
import { PAGES } from './pages.ts';
import { HANDS } from './props.ts';
import { SKIP_RULES, whySkipped } from './rules.ts';
import { promisesOf, sessionOf } from './scripts.ts';
import { canBuildVenue, openVenue } from './venue.ts';

const all = PAGES.flatMap((page) => page.examples);
const isResult = ({ how }) => how[0] === 'from';
const skipped = all.filter(whySkipped);

describe.runIf(canBuildVenue())('in network namespaces, against the demo', { timeout: 180_000 }, () => {
  let venue;
  beforeAll(async () => void (venue = await openVenue()));
  afterAll(() => venue.close());

  for (const { path, examples } of PAGES) {
    const runnable = examples.filter((example) => !whySkipped(example) && !isResult(example));
    if (runnable.length === 0) continue;
    test(`${path} runs as written (${runnable.length})`, async () => {
      await venue.reset();
      const printed = await venue.bash(`${HANDS[path] ?? ''}\n${sessionOf(runnable)}`);
      expect(printed.split('\n')).toEqual(expect.arrayContaining(promisesOf(runnable)));
    });
  }
});

test.each(all.filter(isResult))(
  '$place is what the operation gives',
  ({ how: [, operation, path], code }) => {
    const inside = (schema) => (schema.unwrap ? inside(schema.unwrap()) : schema);
    const part = path
      .split('.')
      .reduce((schema, field) => inside(schema.shape[field]), operationNamed(operation).output);
    expect(part.parse(JSON.parse(code))).toEqual(JSON.parse(code));
  },
);

describe(`${skipped.length} of ${all.length} examples are not run`, () => {
  for (const example of skipped) test.skip(`${example.place} ${whySkipped(example)}`);

  test('they are few, and every rule is needed', () => {
    expect(skipped.length).toBeLessThan(all.length / 3);
    expect(new Set(skipped.map(whySkipped))).toEqual(new Set(Object.keys(SKIP_RULES)));
  });
});
