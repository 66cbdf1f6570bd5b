import { notFound } from '../../engine/refusal.ts';
import { localText } from '../../engine/schedule/calendar.ts';
import { upcoming } from '../../engine/schedule/due.ts';
import { checkedSchedule, findEntry, placeOf, storeEntry } from '../../engine/schedule/edit.ts';
import { missingIn } from '../../engine/schedule/references.ts';
import type { Entry } from '../../engine/schedule/schema.ts';
import { nextRun } from '../../engine/schedule/times.ts';
import type { State } from '../../engine/state.ts';
import type { scheduleOperations } from '../contract/schedule.ts';
import { checkActions, creatorOf, whyRightsLapsed } from '../schedule/actions.ts';
import type { Handlers, WriteContext } from './handler.ts';
import { pageOf } from './paging.ts';

function timeView(time: number, timeZone: string) {
  return { time: new Date(time).toISOString(), localTime: localText(time, timeZone) };
}

function view({ schedule, show }: State, entry: Entry, now: number, lapse?: string) {
  const place = placeOf(schedule);
  const next = entry.enabled ? nextRun(entry.when, place, now) : undefined;
  const { name, scopes } = entry.creator;
  return {
    ...entry,
    creator: { name, scopes },
    nextRun: next === undefined ? null : timeView(next, place.timeZone),
    warnings: [
      ...missingIn(show, entry).map(({ message }) => message),
      ...(entry.enabled && next === undefined ? ['It has no run ahead.'] : []),
      ...(lapse ? [lapse] : []),
    ],
  };
}

function store(
  before: State,
  fields: Omit<Entry, 'creator'>,
  newActions: boolean,
  { caller, date }: WriteContext,
) {
  checkActions(fields.actions, caller);
  const [missing] = newActions ? missingIn(before.show, fields) : [];
  if (missing)
    throw notFound(
      `actions.${missing.index}.input`,
      missing.message,
      'For another show, put open_show before it.',
    );
  const entry = { ...fields, creator: creatorOf(caller) };
  const state = { ...before, schedule: storeEntry(before.schedule, entry) };
  return { state, result: view(state, entry, Date.parse(date)) };
}

export const scheduleHandlers: Handlers<typeof scheduleOperations> = {
  get_schedule(state, input, { tokens }) {
    const place = placeOf(state.schedule);
    const now = Date.now();
    const entries = pageOf(
      state.schedule.entries,
      input,
      ({ name, actions }) => [name, ...actions.map(({ operation }) => operation)].join(' '),
      (entry) => view(state, entry, now, whyRightsLapsed(entry.creator, tokens)),
    );
    return { ...place, now: timeView(now, place.timeZone), ...entries };
  },

  list_schedule_runs({ schedule }, { after, count }) {
    const { timeZone } = placeOf(schedule);
    const runs = upcoming(schedule, after === undefined ? Date.now() : Date.parse(after), count).map(
      ({ entry: { id, name, actions }, time }) => ({
        ...timeView(time, timeZone),
        id,
        name,
        operations: actions.map(({ operation }) => operation),
      }),
    );
    return { timeZone, runs };
  },

  update_schedule(state, changes) {
    const place = { ...placeOf(state.schedule), ...changes };
    return { state: { ...state, schedule: checkedSchedule({ ...state.schedule, place }) }, result: place };
  },

  create_schedule_entry: (state, fields, context) =>
    store(state, { id: context.newId(), enabled: true, catchUp: true, ...fields }, true, context),

  update_schedule_entry: (state, changes, context) =>
    store(
      state,
      { ...findEntry(state.schedule, changes.id), ...changes },
      changes.actions !== undefined,
      context,
    ),

  delete_schedule_entry(state, { id }) {
    const entry = findEntry(state.schedule, id);
    const entries = state.schedule.entries.filter((other) => other !== entry);
    return {
      state: { ...state, schedule: { ...state.schedule, entries } },
      result: { id, name: entry.name },
    };
  },
};
