import type { Quantize } from '../cues/schema.ts';
import { chaseTriggers, JUST_BEFORE, takeTrigger, withCursor } from '../live/sequences.ts';
import { Refusal } from '../refusal.ts';
import { withDeck } from '../show/change.ts';
import type { State } from '../state.ts';
import { beatAt, BEATS_PER_BAR } from '../tempo/beat-grid.ts';
import { chaseWithId, firesCues, roundOf } from './lookup.ts';
import { type Chase, MAX_CHASE_RUNS } from './schema.ts';

/** A cue stays on the wall, and scenes let go. */
export function stopChase(state: State, id: string): State {
  const { chases, deck } = state.live;
  const live = { ...state.live, chases: chases.filter((run) => run.id !== id) };
  return withDeck({ ...state, live }, withCursor(deck, id, undefined));
}

/** From its first step. There is one look, so a chase of cues takes the place of another. */
export function startChase(
  before: State,
  chase: Chase,
  quantize: Quantize,
  owner: string,
  now: number,
): State {
  const { show } = before;
  const [first] = roundOf(chase).steps;
  if (!first) throw new Refusal('CONFLICT', `The chase "${chase.name}" has no steps.`, 'Use update_chase.');
  const replaced = before.live.chases.filter(
    ({ id }) => id === chase.id || (firesCues(chase) && firesCues(chaseWithId(show, id)!)),
  );
  const { live } = replaced.reduce((state, { id }) => stopChase(state, id), before);
  if (live.chases.length >= MAX_CHASE_RUNS) {
    const detail = `At most ${MAX_CHASE_RUNS} chases can run at once.`;
    throw new Refusal('LIMIT_EXCEEDED', detail, 'End some with stop_chase.');
  }
  const { grid } = live.tempo;
  const unit = { off: Math.min(1, first.beats), beat: 1, bar: BEATS_PER_BAR }[quantize];
  // Without a wait the first step is cut short, so that the rest fall on the grid.
  const firstBeat = (quantize === 'off' ? Math.floor : Math.ceil)(beatAt(grid, now) / unit) * unit;
  const state = {
    ...before,
    live: { ...live, chases: [...live.chases, { id: chase.id, firstBeat, owner }] },
  };
  if (!firesCues(chase)) return state;
  return withDeck(
    state,
    quantize === 'off'
      ? takeTrigger(show, live.deck, chase.id, chaseTriggers(chase, grid.bpm)[0]!, 0)
      : withCursor(live.deck, chase.id, JUST_BEFORE),
  );
}

/** A restart begins the beat count again, and the chases with it. */
export function resumeChases(stored: State, now: number): State {
  return stored.live.chases.reduce(
    (state, { id, owner }) => startChase(state, chaseWithId(state.show, id)!, 'off', owner, now),
    stored,
  );
}

/** Its place among the stored steps, from 1. Null while it waits for its first beat. */
export function stepAt({ live }: State, chase: Chase, now: number): number | null {
  const run = live.chases.find(({ id }) => id === chase.id);
  const elapsed = run ? beatAt(live.tempo.grid, now) - run.firstBeat : -1;
  const { steps, beats } = roundOf(chase);
  return elapsed < 0 ? null : steps.findLast(({ start }) => start <= elapsed % beats)!.index + 1;
}
