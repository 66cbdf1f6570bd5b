import { cueWithId } from '../cues/lookup.ts';
import { invalidField, Refusal } from '../refusal.ts';
import { withShow } from '../show/change.ts';
import { checkDistinct, checkRoomFor, placed } from '../show/lists.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import { timelineWithId } from './lookup.ts';
import { DAY_SECONDS, SHORTEST_SECONDS, type Timeline } from './schema.ts';

const USUAL_SECONDS = 60;

export function checkTimeline(show: Show, { seconds, tracks, cues }: Timeline, prefix = ''): void {
  const hint = `The timeline ends at ${seconds} s. Give it more seconds.`;
  checkDistinct(tracks, ({ address }) => address, `${prefix}tracks`, 'address');
  checkDistinct(cues, ({ time }) => time, `${prefix}cues`, 'time');
  tracks.forEach(({ keyframes }, index) => {
    const { time } = keyframes.at(-1)!;
    if (time > seconds)
      throw invalidField(`${prefix}tracks.${index}.keyframes`, `${time} s is too late`, hint);
  });
  for (const { time, cue } of cues) {
    if (time >= seconds) throw invalidField(`${prefix}cues`, `${time} s is not before the end`, hint);
    if (!cueWithId(show, cue))
      throw invalidField(`${prefix}cues`, `no cue has the id "${cue}"`, 'Take that trigger out.');
  }
}

/** Long enough for every keyframe, and for the last cue to fade in and be seen. */
export function lengthToFit(show: Show, { tracks, cues }: Pick<Timeline, 'tracks' | 'cues'>): number {
  const last = cues.at(-1);
  const ofCues = last
    ? last.time + Math.max(1, last.fadeSeconds ?? cueWithId(show, last.cue)!.fadeSeconds)
    : 0;
  const needed = Math.max(ofCues, ...tracks.map(({ keyframes }) => keyframes.at(-1)!.time)) || USUAL_SECONDS;
  return Math.min(DAY_SECONDS, Math.max(SHORTEST_SECONDS, Math.ceil(needed * 1000) / 1000));
}

/** Adds the timeline, or replaces the one with its id. */
export function storeTimeline(state: State, timeline: Timeline): State {
  const { show } = state;
  checkTimeline(show, timeline);
  if (!timelineWithId(show, timeline.id)) checkRoomFor(show, 'timelines');
  return withShow(state, { timelines: placed(show.timelines, timeline) });
}

/** Judged by what a write did, so that it holds for undo and for deleting a cue too. Opening a show edits nothing. */
export function checkPlayingUnchanged(before: State, after: State): void {
  if (before.show.timelines === after.show.timelines || before.shelf.open !== after.shelf.open) return;
  for (const { id, clock } of before.live.timelines) {
    const timeline = timelineWithId(before.show, id)!;
    if (!clock?.running || timeline === timelineWithId(after.show, id)) continue;
    throw new Refusal(
      'CONFLICT',
      `That would change the timeline "${timeline.name}" while it plays.`,
      'Pause or stop it first, or pass allowLive to update_timeline, delete_timeline, undo or redo.',
    );
  }
}
