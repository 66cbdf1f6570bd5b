import { cuesOf, findCue, pageWithId } from '../cues/lookup.ts';
import type { Cue, CuePage } from '../cues/schema.ts';
import { onBeat } from '../playback/playback.ts';
import { invalidField, notFound } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import type { BeatGrid } from '../tempo/beat-grid.ts';
import type { Render } from './render-schema.ts';

/** The cues that a render plays, each with the follow-on that leads to the next. */
export interface CueRun {
  name: string;
  cues: Cue[];
  /** Until the last has been held. */
  seconds: number;
}

export function cueRunOf(show: Show, render: Render, tempo: BeatGrid): CueRun {
  const { name, cues: stored } =
    render.page === undefined ? fromCue(show, render.cue!) : fromPage(show, render.page);
  let seconds = 0;
  const cues = stored.map((cue, index): Cue => {
    const isFirst = index === 0;
    const fadeSeconds = isFirst ? (render.fadeSeconds ?? cue.fadeSeconds) : cue.fadeSeconds;
    const wait = cue.followOn ?? { seconds: fadeSeconds + render.holdSeconds };
    seconds = onBeat(seconds, cue.quantize === 'off' ? undefined : cue.quantize, tempo);
    seconds += 'seconds' in wait ? wait.seconds : (wait.beats * 60) / tempo.bpm;
    return { ...cue, fadeSeconds, followOn: wait };
  });
  return { name, cues, seconds };
}

function fromCue(show: Show, number: number) {
  const first = findCue(show, number, 'cue');
  const rest = show.cues.slice(show.cues.indexOf(first));
  return {
    name: `Cue ${number} ${first.name}`,
    cues: rest.slice(0, rest.findIndex((cue) => !cue.followOn) + 1 || undefined),
  };
}

function fromPage(show: Show, idOrName: string) {
  const page = pageWithId(show, idOrName) ?? pageNamed(show, idOrName);
  const cues = cuesOf(show, page);
  if (cues.length === 0) throw invalidField('page', 'It has no cues', 'Add some with update_cue_page.');
  return { name: page.name, cues };
}

function pageNamed(show: Show, name: string): CuePage {
  const [page, other] = show.pages.filter((each) => each.name.toLowerCase() === name.toLowerCase());
  if (!page)
    throw notFound('page', `There is no cue page "${name}".`, 'list_cue_pages gives the names and ids.');
  if (other) throw invalidField('page', 'Several pages have that name', `Give its id, such as ${page.id}.`);
  return page;
}
