import { expect, test } from 'vitest';
import { cueWithId } from '../../../engine/cues/lookup.ts';

const showOf = (...ids) => ({ cues: ids.map((id, index) => ({ id, number: index + 1 })) });

test('a cue is found by id in whichever show is asked, wherever it stood in the last', () => {
  const shows = [showOf('a', 'b'), showOf('b', 'a'), showOf('c'), showOf('a', 'b')];
  expect(shows.map((show) => cueWithId(show, 'a')?.number)).toEqual([1, 2, undefined, 1]);
});
