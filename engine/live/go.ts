import { cueWithId, findPage, pageWithId, runningOrder } from '../cues/lookup.ts';
import type { Cue } from '../cues/schema.ts';
import { Refusal } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import { checkCanCruise } from './cruise.ts';
import type { Deck } from './schema.ts';

export type Direction = 'next' | 'back';

/** The cue that a step leads to. From a cue that is not on the page, next is the page's first. */
export function neighbour(show: Show, deck: Deck, direction: Direction): Cue | undefined {
  const order = runningOrder(show, deck.page);
  const place = order.indexOf(deck.position ?? '');
  if (direction === 'next') return cueWithId(show, order[place + 1]);
  // Once the look is no longer the cue's, back returns to that cue.
  return cueWithId(show, order[deck.cue === deck.position ? place - 1 : place]);
}

export function findNeighbour(show: Show, deck: Deck, direction: Direction): Cue {
  const cue = neighbour(show, deck, direction);
  if (cue) return cue;
  const page = pageWithId(show, deck.page);
  const where = page ? `on the page "${page.name}"` : 'in the show';
  const detail = `There is no ${direction === 'next' ? 'later' : 'earlier'} cue ${where}.`;
  throw new Refusal('CONFLICT', detail, 'Fire a cue by its number with go_cue.');
}

/** Chooses what next, back and Cruise Control walk through. The look stays as it is. */
export function turnToPage(show: Show, deck: Deck, page: string | null, field = 'id'): Deck {
  if (page !== null) findPage(show, page, field);
  if (deck.cruise.state !== 'off') checkCanCruise(show, page);
  return page === deck.page ? deck : { ...deck, page, cruise: { ...deck.cruise, played: [] } };
}
