import { storeChase } from '../../engine/chases/edit.ts';
import { findChase } from '../../engine/chases/lookup.ts';
import { startChase, stepAt, stopChase } from '../../engine/chases/run.ts';
import type { Chase } from '../../engine/chases/schema.ts';
import { cueWithId, findCue } from '../../engine/cues/lookup.ts';
import { withShow } from '../../engine/show/change.ts';
import { letGoOf } from '../../engine/show/users.ts';
import type { State } from '../../engine/state.ts';
import type { chaseOperations } from '../contract/chases.ts';
import { identityOf } from '../wrapper/caller.ts';
import type { Handlers } from './handler.ts';
import { pageOf } from './paging.ts';

type GivenStep = Omit<Chase['steps'][number], 'cue'> & { cue?: number };

function view(state: State, chase: Chase, now: number) {
  return {
    ...chase,
    steps: chase.steps.map((step) => ({ ...step, cue: cueWithId(state.show, step.cue)?.number })),
    running: state.live.chases.some(({ id }) => id === chase.id),
    step: stepAt(state, chase, now),
  };
}

function storedSteps({ show }: State, steps: GivenStep[]): Chase['steps'] {
  return steps.map(({ cue, ...step }, index) =>
    cue === undefined ? step : { ...step, cue: findCue(show, cue, `steps.${index}.cue`).id },
  );
}

function stored(before: State, chase: Chase, now: number) {
  const state = storeChase(before, chase);
  return { state, result: view(state, chase, now) };
}

export const chaseHandlers: Handlers<typeof chaseOperations> = {
  list_chases: (state, input, services) =>
    pageOf(
      state.show.chases,
      input,
      ({ name }) => name,
      (chase) => view(state, chase, services.now()),
    ),

  get_chase: (state, { id }, services) => view(state, findChase(state.show, id), services.now()),

  create_chase(state, { steps, ...fields }, context) {
    const usual = { beats: 1, fade: 0, curve: 'linear', order: 'forward' } as const;
    const chase = { id: context.newId(), ...usual, ...fields, steps: storedSteps(state, steps) };
    return stored(state, chase, context.now);
  },

  update_chase(state, { steps, ...fields }, { now }) {
    const before = findChase(state.show, fields.id);
    return stored(
      state,
      { ...before, ...fields, steps: steps ? storedSteps(state, steps) : before.steps },
      now,
    );
  },

  delete_chase(before, { id, force }) {
    const { name } = findChase(before.show, id);
    const { state, removedFrom } = letGoOf(before, { kind: 'chase', id }, `The chase "${name}"`, force);
    const chases = state.show.chases.filter((chase) => chase.id !== id);
    return { state: withShow(state, { chases }), result: { id, name, removedFrom } };
  },

  start_chase(before, { id, quantize }, { now, caller }) {
    const chase = findChase(before.show, id);
    const state = startChase(before, chase, quantize, identityOf(caller), now);
    return { state, result: view(state, chase, now) };
  },

  stop_chase(state, { id }) {
    if (id !== undefined) findChase(state.show, id);
    const stopped = state.live.chases.map((run) => run.id).filter((each) => each === (id ?? each));
    return { state: stopped.reduce(stopChase, state), result: { stopped } };
  },
};
