import type { State } from '../state.ts';
import { activeTimelines } from '../timelines/lookup.ts';

/** Why the show counts as running, in words for a refusal, or nothing if it does not. */
export function whyShowRuns({ live, show }: Pick<State, 'live' | 'show'>): string | undefined {
  const { showMode } = live;
  const reasons = activeTimelines(live.timelines, show.timelines)
    .filter(({ timing }) => timing.clock.running)
    .map(
      ({ timeline, run: { startedBy } }) =>
        `${startedBy.name} is playing the timeline "${timeline.name}" through ${startedBy.surface}`,
    );
  if (showMode)
    reasons.unshift(
      `${showMode.name} switched show mode on through ${showMode.surface} at ${showMode.since}`,
    );
  return reasons.join(', and ') || undefined;
}
