import { memoize } from '../memoize.ts';
import { notFound } from '../refusal.ts';
import { firstWhere } from '../search.ts';
import type { Show } from '../show/schema.ts';
import type { Cue, CuePage } from './schema.ts';

const numbersById = memoize((cues: Cue[]) => new Map(cues.map(({ id, number }) => [id, number])));
const idsOf = memoize((cues: Cue[]) => cues.map((cue) => cue.id));
/** An edit leaves nearly every cue its number, so the last index is tried before the show gets one of its own. */
let lastNumbers = new Map<string, number>();

export function cueWithId(show: Show, id: string | null | undefined): Cue | undefined {
  if (!id) return undefined;
  const likely = cueWithNumber(show, lastNumbers.get(id) ?? NaN);
  if (likely?.id === id) return likely;
  lastNumbers = numbersById(show.cues);
  return cueWithNumber(show, lastNumbers.get(id) ?? NaN);
}

export function cueWithNumber({ cues }: Show, number: number): Cue | undefined {
  const cue = cues[placeOfNumber(cues, number)];
  return cue?.number === number ? cue : undefined;
}

/** Where a cue of that number stands, or would. */
export function placeOfNumber(cues: Cue[], number: number): number {
  return firstWhere(cues.length, (index) => cues[index]!.number >= number);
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
