import { memoize } from '../memoize.ts';
import { notFound } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import type { Chase } from './schema.ts';

export function chaseWithId({ chases }: Pick<Show, 'chases'>, id: string): Chase | undefined {
  return chases.find((chase) => chase.id === id);
}

export function findChase(show: Show, id: string): Chase {
  const chase = chaseWithId(show, id);
  if (chase) return chase;
  throw notFound('id', `The show has no chase with the id "${id}".`, 'list_chases gives the ids.');
}

export function firesCues({ steps }: Chase): boolean {
  return steps[0]?.cue !== undefined;
}

/** One round in the order of playing, with the beat on which each step starts, and its length in beats. */
export const roundOf = memoize(({ steps: stored, order, beats: usual }: Chase) => {
  const forward = stored.map((step, index) => ({ ...step, index, beats: step.beats ?? usual }));
  const backward = forward.toReversed();
  const played = { forward, backward, bounce: [...forward, ...backward.slice(1, -1)] }[order];
  let beats = 0;
  const steps = played.map((step) => {
    const start = beats;
    beats += step.beats;
    return { ...step, start };
  });
  return { steps, beats };
});
