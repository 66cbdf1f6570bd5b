import { cueWithId } from '../cues/lookup.ts';
import { findScene } from '../direct/scenes.ts';
import { invalidField, Refusal } from '../refusal.ts';
import { withShow } from '../show/change.ts';
import { checkRoomFor, placed } from '../show/lists.ts';
import type { Show } from '../show/schema.ts';
import type { State } from '../state.ts';
import { chaseWithId, firesCues } from './lookup.ts';
import type { Chase } from './schema.ts';

export function checkChase(show: Show, chase: Chase, prefix = ''): void {
  chase.steps.forEach(({ cue, scene }, index) => {
    const field = `${prefix}steps.${index}`;
    if ((cue === undefined) === (scene === undefined))
      throw invalidField(field, 'give either cue or scene', 'A step is one cue or one scene.');
    if ((cue !== undefined) !== firesCues(chase))
      throw invalidField(
        field,
        'steps must be all cues or all scenes',
        'A cue can recall scenes of its own.',
      );
    if (scene !== undefined) findScene(show, scene, `${field}.scene`);
    else if (!cueWithId(show, cue)) throw invalidField(field, `no cue has the id "${cue}"`, 'Take it out.');
  });
}

/** Adds the chase, or replaces the one with its id. */
export function storeChase(state: State, chase: Chase): State {
  const { show, live } = state;
  checkChase(show, chase);
  const stored = chaseWithId(show, chase.id);
  if (!stored) checkRoomFor(show, 'chases');
  else if (firesCues(stored) !== firesCues(chase) && live.chases.some(({ id }) => id === chase.id)) {
    const detail = `The chase "${stored.name}" is running, so it cannot change between cues and scenes.`;
    throw new Refusal('CONFLICT', detail, 'Call stop_chase first.');
  }
  return withShow(state, { chases: placed(show.chases, chase) });
}
