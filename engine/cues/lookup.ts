import { memoize } from '../memoize.ts';
import { notFound } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import type { Cue, CuePage } from './schema.ts';

const byId = memoize((cues: Cue[]) => new Map(cues.map((cue) => [cue.id, cue])));
const byNumber = memoize((cues: Cue[]) => new Map(cues.map((cue) => [cue.number, cue])));
const idsOf = memoize((cues: Cue[]) => cues.map((cue) => cue.id));

export function cueWithId(show: Show, id: string | null | undefined): Cue | undefined {
  return id ? byId(show.cues).get(id) : undefined;
}

export function cueWithNumber(show: Show, number: number): Cue | undefined {
  return byNumber(show.cues).get(number);
}

export function pageWithId(show: Show, id: string | null): CuePage | undefined {
  return show.pages.find((page) => page.id === id);
}

export function findCue(show: Show, number: number, field = 'number'): Cue {
  const cue = cueWithNumber(show, number);
  if (cue) return cue;
  throw notFound(field, `There is no cue ${number}.`, 'list_cues gives the numbers.');
}

export function findPage(show: Show, id: string, field = 'id'): CuePage {
  const page = pageWithId(show, id);
  if (page) return page;
  throw notFound(field, `There is no cue page with the id "${id}".`, 'list_cue_pages gives the ids.');
}

/** The ids of a page's cues as arranged; with no page, those of all cues by number. */
export function runningOrder(show: Show, page: string | null): readonly string[] {
  return pageWithId(show, page)?.cues ?? idsOf(show.cues);
}

export function cuesOf(show: Show, page: CuePage): Cue[] {
  return page.cues.flatMap((id) => cueWithId(show, id) ?? []);
}
