import { withShow } from '../show/change.ts';
import { checkDistinct, checkRoomFor, placed } from '../show/lists.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import { findCue, findPage, pageWithId } from './lookup.ts';
import type { Cue, CuePage } from './schema.ts';

export function cueIdsOf(show: Show, numbers: number[]): string[] {
  checkDistinct(numbers, (number) => number, 'cues', 'cue');
  return numbers.map((number, i) => findCue(show, number, `cues.${i}`).id);
}

/** Adds the page, or replaces the one with its id. */
export function storePage(state: State, page: CuePage, position?: number): State {
  if (!pageWithId(state.show, page.id)) checkRoomFor(state.show, 'pages');
  return withShow(state, { pages: placed(state.show.pages, page, position) });
}

export function appendToPage(state: State, id: string, cue: Cue): State {
  const page = findPage(state.show, id, 'page');
  return page.cues.includes(cue.id) ? state : storePage(state, { ...page, cues: [...page.cues, cue.id] });
}

/** The page's cues stay in the show. */
export function deletePage(state: State, page: CuePage): State {
  return withShow(state, { pages: state.show.pages.filter((other) => other !== page) });
}
