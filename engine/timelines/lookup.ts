import { memoize } from '../memoize.ts';
import { notFound } from '../refusal.ts';
import type { Show } from '../show/schema.ts';
import { timingOf } from './position.ts';
import type { Timeline, TimelineRun } from './schema.ts';

const byId = memoize((timelines: Timeline[]) => new Map(timelines.map((each) => [each.id, each])));

export function timelineWithId({ timelines }: Pick<Show, 'timelines'>, id: string): Timeline | undefined {
  return byId(timelines).get(id);
}

export function findTimeline(show: Show, id: string): Timeline {
  const timeline = timelineWithId(show, id);
  if (timeline) return timeline;
  throw notFound('id', `The show has no timeline with the id "${id}".`, 'list_timelines gives the ids.');
}

/** Those that play or are paused, the one started last at the end. */
export const activeTimelines = memoize((runs: TimelineRun[], timelines: Timeline[]) =>
  runs.flatMap((run) => {
    const timeline = timelineWithId({ timelines }, run.id)!;
    const timing = timingOf(run, timeline);
    return timing ? { run, timeline, timing } : [];
  }),
);
