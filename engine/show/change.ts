import { isDeepStrictEqual } from 'node:util';
import { reconcileLive } from '../live/reconcile.ts';
import type { Deck } from '../live/schema.ts';
import type { Composition, Look } from '../looks/schema.ts';
import { dropLooseWires } from '../modulation/prune.ts';
import type { State } from '../state.ts';
import type { Show } from './schema.ts';

/** Every edit of the show comes through here, so the live state never refers to something that has gone. */
export function withShow(state: State, changes: Partial<Show>): State {
  const show = { ...state.show, ...changes };
  return { ...state, show, live: reconcileLive(state.live, state.show, show) };
}

export function withDeck(state: State, changes: Partial<Deck>): State {
  return { ...state, live: { ...state.live, deck: { ...state.live.deck, ...changes } } };
}

/** Edits the live look in place: values glide, and no new take begins. */
export function withLook(state: State, changes: Partial<Look>): State {
  const { look } = state.live.deck;
  return withDeck(state, { look: dropLooseWires({ ...look, ...changes }, look) });
}

/** Keeps the look's identity when nothing changes, so that a moving dimmer plans no look again. */
export function withComposition(state: State, changes: Partial<Composition>): State {
  const before = state.live.deck.look.composition;
  const composition = { ...before, ...changes };
  return isDeepStrictEqual(composition, before) ? state : withLook(state, { composition });
}
