import { cueWithId } from '../cues/lookup.ts';
import { rootOf } from '../parameters/address.ts';
import { RIG_ROOTS } from '../parameters/attributes.ts';
import { LOOK_ROOTS, lookParameterAt } from '../parameters/in-look.ts';
import { describeRange, type Range } from '../parameters/range.ts';
import { ADDRESS_HINT, parameterAt } from '../parameters/resolve.ts';
import { MASTER_SLOTS } from '../parameters/slots.ts';
import { invalidField, notFound } from '../refusal.ts';
import type { State } from '../state.ts';
import type { Timeline, Track } from './schema.ts';

/** The output thread applies blackout by itself, so that nothing which plays can hold it up or undo it. */
export const [, , BLACKOUT] = MASTER_SLOTS;

export function drivesFixtures({ address }: Track): boolean {
  return RIG_ROOTS.includes(rootOf(address));
}

/** What an address names in each of the timeline's cues and in the live state, or why it names nothing there. */
function* meaningsOf(state: State, { cues }: Timeline, address: string) {
  if (LOOK_ROOTS.includes(rootOf(address))) {
    for (const id of new Set(cues.map(({ cue }) => cue))) {
      const found = lookParameterAt(cueWithId(state.show, id)!.contents, state.library, address);
      if (typeof found !== 'string') yield found.slot;
    }
  }
  yield parameterAt(state, address);
}

/** The track under its stable address. One of the looks that it may meet must take all its values. */
export function storedTrack(state: State, timeline: Timeline, track: Track, field: string): Track {
  let misfit: { range: Range; index: number } | undefined;
  for (const meaning of meaningsOf(state, timeline, track.address)) {
    if (typeof meaning === 'string') {
      if (misfit) break;
      const detail = `There is no parameter at "${track.address}", in its cues or live: ${meaning}.`;
      throw notFound(`${field}.address`, detail, ADDRESS_HINT);
    }
    const { address, min, max } = meaning;
    if (address === BLACKOUT.address || rootOf(address) === 'control') {
      const hint = 'Tracks drive the look, master/dimmer, master/speed and fixture attributes.';
      throw invalidField(`${field}.address`, `a track cannot drive ${address}`, hint);
    }
    const index = track.keyframes.findIndex(({ value }) => value < min || value > max);
    if (index < 0) return { ...track, address };
    misfit ??= { range: meaning, index };
  }
  const { time, value } = track.keyframes[misfit!.index]!;
  const message = `the value ${value} at ${time} s must be ${describeRange(misfit!.range)}`;
  throw invalidField(`${field}.keyframes`, message, ADDRESS_HINT);
}

export function trackWarnings(state: State, timeline: Timeline): string[] {
  return timeline.tracks.flatMap(({ address }) => {
    const [meaning] = meaningsOf(state, timeline, address);
    return typeof meaning === 'string' ? `The track ${address} drives nothing now: ${meaning}.` : [];
  });
}
