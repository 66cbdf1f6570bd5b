import { Refusal } from '../refusal.ts';
import { entriesUsing, type Used, withoutActionsUsing } from '../schedule/references.ts';
import type { State } from '../state.ts';
import { withShow } from './change.ts';
import { named } from './lists.ts';

/** Changes only the items that need it, and not the list if none does, since identity is what marks an edit. */
function edited<Item>(items: Item[], users: Item[], edit: (item: Item) => Item): Item[] {
  return users.length > 0 ? items.map((item) => (users.includes(item) ? edit(item) : item)) : items;
}

/**
 * Comes before deleting a cue, scene, timeline or chase. It refuses, naming what uses it, or with `force` takes it
 * out of them. `others` names users that the caller sees to itself.
 */
export function letGoOf(state: State, used: Used, label: string, force: boolean, others: string[] = []) {
  const { show, schedule } = state;
  const uses = (item: { cue?: string; scene?: string }) =>
    (used.kind === 'cue' || used.kind === 'scene') && item[used.kind] === used.id;
  const timelines = show.timelines.filter(({ cues }) => cues.some(uses));
  const chases = show.chases.filter(({ steps }) => steps.some(uses));
  const lists = { timeline: timelines, chase: chases, 'schedule entry': entriesUsing(schedule, used) };
  const removedFrom = Object.entries(lists).flatMap(([noun, users]) =>
    users.length === 0
      ? []
      : named(
          `the ${noun}`,
          users.map(({ name }) => `"${name}"`),
        ),
  );
  if (!force && others.length + removedFrom.length > 0) {
    const detail = `${label} is used by ${[...others, ...removedFrom].join(' and ')}.`;
    throw new Refusal('CONFLICT', detail, 'Take it out of them, or pass force.');
  }
  if (removedFrom.length === 0) return { state, removedFrom };
  const without = <Item extends { cue?: string; scene?: string }>(items: Item[]) =>
    items.filter((item) => !uses(item));
  const next = withShow(state, {
    timelines: edited(show.timelines, timelines, (each) => ({ ...each, cues: without(each.cues) })),
    chases: edited(show.chases, chases, (each) => ({ ...each, steps: without(each.steps) })),
  });
  return { state: { ...next, schedule: withoutActionsUsing(schedule, used) }, removedFrom };
}
