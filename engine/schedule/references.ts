import { chaseWithId } from '../chases/lookup.ts';
import { cueWithNumber } from '../cues/lookup.ts';
import { scenesById } from '../direct/scenes.ts';
import type { Show } from '../show/schema.ts';
import { timelineWithId } from '../timelines/lookup.ts';
import type { Action, Entry, Schedule } from './schema.ts';

/** Something of the show. Actions name a cue by its number, and the rest by id. */
export type Used =
  { kind: 'cue'; id: string; number: number } | { kind: 'scene' | 'timeline' | 'chase'; id: string };

const OPERATIONS = {
  cue: ['go_cue'],
  scene: ['recall_scene', 'release_scene'],
  timeline: ['play_timeline', 'pause_timeline', 'seek_timeline', 'stop_timeline'],
  chase: ['start_chase', 'stop_chase'],
};

function uses({ operation, input }: Action, used: Used): boolean {
  if (!OPERATIONS[used.kind].includes(operation)) return false;
  return used.kind === 'cue' ? input.number === used.number : input.id === used.id;
}

/** Those after an open_show speak of another show. */
function actionsInOpenShow({ actions }: Pick<Entry, 'actions'>): Action[] {
  const opening = actions.findIndex(({ operation }) => operation === 'open_show');
  return opening < 0 ? actions : actions.slice(0, opening);
}

export function entriesUsing({ entries }: Schedule, used: Used): Entry[] {
  return entries.filter((entry) => actionsInOpenShow(entry).some((action) => uses(action, used)));
}

/** An entry that is left with nothing to do goes. */
function replaceActions(schedule: Schedule, used: Used, replace: (action: Action) => Action[]): Schedule {
  const users = entriesUsing(schedule, used);
  if (users.length === 0) return schedule;
  const entries = schedule.entries.flatMap((entry) => {
    if (!users.includes(entry)) return entry;
    const using = actionsInOpenShow(entry).filter((action) => uses(action, used));
    const actions = entry.actions.flatMap((action) => (using.includes(action) ? replace(action) : action));
    return actions.length > 0 ? { ...entry, actions } : [];
  });
  return { ...schedule, entries };
}

export function withoutActionsUsing(schedule: Schedule, used: Used): Schedule {
  return replaceActions(schedule, used, () => []);
}

export function withCueRenumbered(schedule: Schedule, cue: { id: string; number: number }, number: number) {
  if (number === cue.number) return schedule;
  return replaceActions(schedule, { ...cue, kind: 'cue' }, (action) => [
    { ...action, input: { ...action.input, number } },
  ]);
}

/** For each action that names something which the open show lacks: its place, and what that is. */
export function missingIn(show: Show, entry: Pick<Entry, 'actions'>): { index: number; message: string }[] {
  return actionsInOpenShow(entry).flatMap(({ operation, input: { number, id } }, index) => {
    const found = {
      cue: () => cueWithNumber(show, number as number),
      scene: () => scenesById(show.scenes).get(id as string),
      timeline: () => timelineWithId(show, id as string),
      chase: () => chaseWithId(show, id as string),
    };
    const kind = (Object.keys(found) as Used['kind'][]).find((each) => OPERATIONS[each].includes(operation));
    const key = kind === 'cue' ? number : id;
    if (!kind || key === undefined || found[kind]()) return [];
    return { index, message: `The open show has no ${kind} ${JSON.stringify(key)}.` };
  });
}
