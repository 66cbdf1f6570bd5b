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

const sessions = PAGES.map(({ path, examples }) => ({
  path,
  examples: examples.filter((example) => !whySkipped(example) && !isResult(example)),
})).filter(({ examples }) => examples.length > 0);

// Most of the time goes on starting `ledloom call`, so two engines share the pages.
describe.runIf(canBuildVenue()).concurrent.each([0, 1])('against demo %i, in namespaces', (lane) => {
  let venue;
  beforeAll(async () => void (venue = await openVenue()));
  afterAll(() => venue.close());

  for (const { path, examples } of sessions.filter((_, index) => index % 2 === lane)) {
    test(
      `${path} runs as written (${examples.length})`,
      { concurrent: false, timeout: 180_000 },
      async () => {
        await venue.reset();
        const printed = await venue.bash(`${HANDS[path] ?? ''}\n${sessionOf(examples)}`);
        expect(printed.split('\n')).toEqual(expect.arrayContaining(promisesOf(examples)));
      },
    );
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
