import { memoize } from '../memoize.ts';
import type { TimelinePlan } from '../plan/plan.ts';
import { packKeyframes } from './keyframes.ts';
import { activeTimelines } from './lookup.ts';
import type { Timeline, TimelineRun } from './schema.ts';
import { drivesFixtures } from './tracks.ts';

/** The renderer's share of the tracks. Those on fixtures go to the merge. */
export const timelinePlansOf = memoize((runs: TimelineRun[], timelines: Timeline[]): TimelinePlan[] =>
  activeTimelines(runs, timelines).map(({ timeline, timing }) => ({
    timing,
    tracks: timeline.tracks
      .filter((track) => !drivesFixtures(track))
      .map(({ address, keyframes }) => ({ address, keys: packKeyframes(keyframes) })),
  })),
);
