import { cueWithId, findCue } from '../../engine/cues/lookup.ts';
import { viewOf } from '../../engine/parameters/resolve.ts';
import { invalidField, Refusal } from '../../engine/refusal.ts';
import { withShow } from '../../engine/show/change.ts';
import { letGoOf } from '../../engine/show/users.ts';
import type { State } from '../../engine/state.ts';
import { lengthToFit, storeTimeline } from '../../engine/timelines/edit.ts';
import { packKeyframes, valueAt } from '../../engine/timelines/keyframes.ts';
import { findTimeline } from '../../engine/timelines/lookup.ts';
import { drivenParameters, freeParameters } from '../../engine/timelines/parameters.ts';
import { type Timeline, type TimelineRun } from '../../engine/timelines/schema.ts';
import { storedTrack, trackWarnings } from '../../engine/timelines/tracks.ts';
import * as transport from '../../engine/timelines/transport.ts';
import type { timelineOperations } from '../contract/timelines.ts';
import { identityOf } from '../wrapper/caller.ts';
import type { Handlers, WriteContext } from './handler.ts';
import { pageOf } from './paging.ts';

const { runOf, positionOfRun } = transport;

type Changes = Partial<Omit<Timeline, 'cues'>> & {
  cues?: { time: number; cue: number; fadeSeconds?: number }[];
};

export function transportOf(state: State, timeline: Timeline, now: number) {
  const run = runOf(state, timeline.id);
  const moving = run?.clock?.running ? 'playing' : 'paused';
  return {
    id: timeline.id,
    name: timeline.name,
    state: !run ? 'stopped' : run.clock ? moving : 'waiting',
    position: (run && positionOfRun(run, timeline, now)) ?? null,
    followsTimeCode: run?.followsTimeCode ?? false,
  } as const;
}

function view(state: State, timeline: Timeline, now: number) {
  return {
    ...timeline,
    ...transportOf(state, timeline, now),
    cues: timeline.cues.map((trigger) => ({ ...trigger, cue: cueWithId(state.show, trigger.cue)!.number })),
    warnings: trackWarnings(state, timeline),
  };
}

function changed(state: State, before: Timeline, { cues, tracks, ...fields }: Changes): Timeline {
  const triggers = cues
    ?.map((trigger, index) => ({ ...trigger, cue: findCue(state.show, trigger.cue, `cues.${index}.cue`).id }))
    .sort((a, b) => a.time - b.time);
  const timeline = { ...before, ...fields, cues: triggers ?? before.cues };
  return tracks ? { ...timeline, tracks: storedTracks(state, timeline, tracks) } : timeline;
}

/** A stored track that drives nothing just now may be sent back with the rest. */
function storedTracks(state: State, timeline: Timeline, tracks: Timeline['tracks']) {
  return tracks.map((track, index) => {
    const dormant =
      timeline.tracks.some(({ address }) => address === track.address) &&
      trackWarnings(state, { ...timeline, tracks: [track] }).length > 0;
    return dormant ? track : storedTrack(state, timeline, track, `tracks.${index}`);
  });
}

function store(before: State, timeline: Timeline, now: number) {
  const state = storeTimeline(before, timeline);
  return { state, result: view(state, timeline, now) };
}

/** Who started it stays for as long as it plays. */
function begin(state: State, id: string, { now, date, caller }: WriteContext) {
  const timeline = findTimeline(state.show, id);
  const before = runOf(state, id);
  const at = { now, date: Date.parse(date) };
  const startedBy = before?.clock?.running
    ? before.startedBy
    : { name: caller.name, surface: caller.surface, owner: identityOf(caller) };
  const run: TimelineRun = { id, clock: null, date: at.date, followsTimeCode: false, startedBy };
  return {
    timeline,
    run,
    at,
    running: before?.clock?.running ?? false,
    present: before?.clock ? Math.max(0, positionOfRun(before, timeline, now)!) : undefined,
    done: (next: State) => ({ state: next, result: transportOf(next, timeline, now) }),
  };
}

function checkPosition({ seconds }: Timeline, position: number | undefined): void {
  if (position !== undefined && position > seconds)
    throw invalidField('position', `must be from 0 to ${seconds}`, 'That is the length of the timeline.');
}

export const timelineHandlers: Handlers<typeof timelineOperations> = {
  list_timelines: (state, input, services) =>
    pageOf(
      state.show.timelines,
      input,
      ({ name }) => name,
      (timeline) => ({
        ...timeline,
        ...transportOf(state, timeline, services.now()),
        tracks: undefined,
        cues: undefined,
      }),
    ),

  get_timeline(state, { id, at }, services) {
    const shown = view(state, findTimeline(state.show, id), services.now());
    const values = shown.tracks.map(({ address, keyframes }) => ({
      address,
      value: valueAt(packKeyframes(keyframes), at ?? shown.position ?? 0),
    }));
    return { ...shown, values };
  },

  async list_track_parameters(state, input) {
    const found = await (input.driven ? drivenParameters : freeParameters)(
      state,
      findTimeline(state.show, input.id),
    );
    return pageOf(
      found,
      input,
      ({ address, owner }) => `${owner} ${address}`,
      ({ owner, name, ...parameter }) => ({ ...viewOf(parameter), owner, name }),
    );
  },

  create_timeline(state, input, context) {
    const usual = { seconds: 0, loop: false, atEnd: 'keep', timeCodeStart: 0 } as const;
    const timeline = changed(
      state,
      { id: context.newId(), name: input.name, ...usual, tracks: [], cues: [] },
      input,
    );
    const seconds = input.seconds ?? lengthToFit(state.show, timeline);
    return store(state, { ...timeline, seconds }, context.now);
  },

  update_timeline: (state, { allowLive: _, ...changes }, { now }) =>
    store(state, changed(state, findTimeline(state.show, changes.id), changes), now),

  delete_timeline(before, { id, force }) {
    const { name } = findTimeline(before.show, id);
    const { state, removedFrom } = letGoOf(before, { kind: 'timeline', id }, `The timeline "${name}"`, force);
    const timelines = state.show.timelines.filter((timeline) => timeline.id !== id);
    return { state: withShow(state, { timelines }), result: { id, name, removedFrom } };
  },

  play_timeline(state, { id, position, followTimeCode }, context) {
    const { timeline, run, at, present, done } = begin(state, id, context);
    checkPosition(timeline, position);
    if (followTimeCode && position !== undefined)
      throw invalidField('position', 'time code gives the position', 'Leave out one of the two.');
    if (followTimeCode)
      return done(runOf(state, id)?.followsTimeCode ? state : transport.waitForTimeCode(state, run));
    const carriesOn = position === undefined && present !== undefined;
    return done(transport.playFrom(state, run, position ?? present ?? 0, at, !carriesOn));
  },

  pause_timeline(state, { id }, context) {
    const { timeline, run, at, present, done } = begin(state, id, context);
    if (present === undefined)
      throw new Refusal(
        'CONFLICT',
        `The timeline "${timeline.name}" is not playing.`,
        'Use play_timeline or seek_timeline.',
      );
    const paused = { ...run, startedBy: runOf(state, id)!.startedBy };
    return done(
      transport.locate(state, paused, { position: present, time: at.now, running: false }, at.date, false),
    );
  },

  seek_timeline(state, { id, position }, context) {
    const { timeline, run, at, running, done } = begin(state, id, context);
    checkPosition(timeline, position);
    if (running) return done(transport.playFrom(state, run, position, at, true));
    return done(transport.locate(state, run, { position, time: at.now, running }, at.date, true));
  },

  stop_timeline(state, { id }) {
    if (id !== undefined) findTimeline(state.show, id);
    const stopped = state.live.timelines.map((run) => run.id).filter((each) => each === (id ?? each));
    return { state: stopped.reduce(transport.stopTimeline, state), result: { stopped } };
  },
};
