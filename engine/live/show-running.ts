import type { State } from '../state.ts';

/** Why the show counts as running, in words for a refusal, or nothing if it does not. */
export function whyShowRuns({ live: { showMode } }: Pick<State, 'live'>): string | undefined {
  if (showMode)
    return `${showMode.name} switched show mode on through ${showMode.surface} at ${showMode.since}`;
  return undefined;
}
