import { isDeepStrictEqual } from 'node:util';
import { revertLibrary } from '../content/reload.ts';
import { reconcileLive } from '../live/reconcile.ts';
import type { Look } from '../looks/schema.ts';
import { Refusal } from '../refusal.ts';
import { GUARDED_SETTINGS, type Settings } from '../settings/schema.ts';
import type { State } from '../state.ts';
import { revert } from './revert.ts';

export const MAX_UNDO_STEPS = 100;

type SetUp = Pick<
  State,
  'settings' | 'rig' | 'show' | 'schedule' | 'library' | 'typeLibrary' | 'controllers' | 'macros'
>;

interface Snapshot {
  readonly setUp: SetUp;
  /** Some set-up writes, such as add_effect, change the live look. */
  readonly look: Look;
}

/** Going from `from` to `to` takes back, or does again, one write. */
interface Step {
  readonly operation: string;
  /** The id of the take whose look the write left. */
  readonly take: number;
  readonly from: Snapshot;
  readonly to: Snapshot;
}

/** Newest first. It is not stored. */
export interface History {
  readonly undo: readonly Step[];
  readonly redo: readonly Step[];
}

/** Always a new object, by which `remember` knows that a write has seen to the history itself. */
export function emptyHistory(): History {
  return { undo: [], redo: [] };
}

function snapshotOf({
  settings,
  rig,
  show,
  schedule,
  library,
  typeLibrary,
  controllers,
  macros,
  live,
}: State): Snapshot {
  return {
    setUp: { settings, rig, show, schedule, library, typeLibrary, controllers, macros },
    look: live.deck.look,
  };
}

/** The settings that going to `wanted` leads to. It is `current` itself if that changes nothing. */
function keepGuarded(wanted: Settings, current: Settings): Settings {
  const settings = {
    ...wanted,
    ...Object.fromEntries(GUARDED_SETTINGS.map((name) => [name, current[name]])),
  };
  return isDeepStrictEqual(settings, current) ? current : settings;
}

/** `after`, with the set-up write that led to it as the next thing to undo, or with `amend` as a part of that. */
export function remember(before: State, after: State, operation: string, amend = false): State {
  const to = snapshotOf({ ...before, settings: keepGuarded(before.settings, after.settings) });
  const from = snapshotOf(after);
  const parts = Object.keys(to.setUp) as (keyof SetUp)[];
  const unchanged = to.look === from.look && parts.every((part) => to.setUp[part] === after[part]);
  if (unchanged || after.history !== before.history) return after;
  const step = { operation, take: after.live.deck.take.id, from, to };
  const [last, ...earlier] = before.history.undo;
  // Undoing the two as one must not take back what was done to the live look between them.
  const joins = amend && last && (to.look === from.look ? last : to.look === last.from.look && step);
  const undo = joins
    ? [
        { ...joins, operation: last.operation, from: { ...joins.from, setUp: from.setUp }, to: last.to },
        ...earlier,
      ]
    : [step, ...before.history.undo].slice(0, MAX_UNDO_STEPS);
  return { ...after, history: { undo, redo: [] } };
}

/** The set-up goes back exactly. Of the live look, only what the write changed and nobody has changed since. */
export function travel(state: State, direction: keyof History): { state: State; operation: string } {
  const [step, ...rest] = state.history[direction];
  if (!step) {
    const hint = 'get_history lists the steps. They end at a restart and when another show is opened.';
    throw new Refusal('CONFLICT', `There is nothing to ${direction}.`, hint);
  }
  const { operation, take, from, to } = step;
  const opposite = direction === 'undo' ? 'redo' : 'undo';
  const back = [{ ...step, from: to, to: from }, ...state.history[opposite]];
  const history = { ...state.history, [direction]: rest, [opposite]: back };

  const reconciled = reconcileLive(state.live, state.show, to.setUp.show);
  const { deck } = reconciled;
  // A cue that was fired since owns the look, even where it happens to equal what the write left.
  const look = deck.cue !== null && deck.take.id !== take ? deck.look : revert(deck.look, from.look, to.look);
  const live = look === deck.look ? reconciled : { ...reconciled, deck: { ...deck, look } };
  const settings = keepGuarded(to.setUp.settings, state.settings);
  const library = revertLibrary(state.library, from.setUp.library, to.setUp.library);
  return { state: { ...state, ...to.setUp, library, settings, live, history }, operation };
}
