import { findScene } from '../direct/scenes.ts';
import { Refusal } from '../refusal.ts';
import { withShow } from '../show/change.ts';
import { checkRoomFor } from '../show/lists.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import { cueWithNumber, placeOfNumber } from './lookup.ts';
import { type Cue, MAX_CUE_NUMBER } from './schema.ts';

/** The first whole number after the last cue. */
export function nextCueNumber(show: Show): number {
  const number = Math.floor(show.cues.at(-1)?.number ?? 0) + 1;
  if (number <= MAX_CUE_NUMBER) return number;
  throw new Refusal(
    'CONFLICT',
    'The last cue has the highest number there is.',
    'Give a number that is free.',
  );
}

export function newCue(id: string, number: number): Omit<Cue, 'contents'> {
  return {
    id,
    number,
    name: `Cue ${number}`,
    fadeSeconds: 0,
    curve: 'linear',
    transition: null,
    quantize: 'off',
    followOn: null,
    scenes: [],
  };
}

/** Adds the cue, or replaces the one with its id. The wall is not touched, even if the cue is live. */
export function storeCue(state: State, cue: Cue): State {
  const { show } = state;
  const holder = cueWithNumber(show, cue.number);
  if (holder && holder.id !== cue.id) {
    const message = `Cue ${cue.number} already exists, named "${holder.name}".`;
    const hint =
      'Choose a free number (decimals are fine), or re-record that cue with record_cue and overwrite.';
    throw new Refusal('CONFLICT', message, hint, [{ path: 'number', message }]);
  }
  cue.scenes.forEach((id, index) => findScene(show, id, `scenes.${index}`));
  if (holder) return withShow(state, { cues: show.cues.with(placeOfNumber(show.cues, cue.number), cue) });
  const others = show.cues.filter(({ id }) => id !== cue.id);
  if (others.length === show.cues.length) checkRoomFor(show, 'cues');
  return withShow(state, { cues: others.toSpliced(placeOfNumber(others, cue.number), 0, cue) });
}

/** Takes the cue off its pages too. If it is live, its look stays on the wall. */
export function deleteCue(state: State, cue: Cue): State {
  const { cues, pages } = state.show;
  const without = (ids: string[]) => ids.filter((id) => id !== cue.id);
  return withShow(state, {
    cues: cues.filter((other) => other !== cue),
    pages: pages.some((page) => page.cues.includes(cue.id))
      ? pages.map((page) => (page.cues.includes(cue.id) ? { ...page, cues: without(page.cues) } : page))
      : pages,
  });
}
