import type { State } from '../../engine/state.ts';
import { beatAt } from '../../engine/tempo/beat-grid.ts';
import { align, nudge, resync, setBpm, tap } from '../../engine/tempo/controls.ts';
import type { Tempo } from '../../engine/tempo/schema.ts';
import type { tempoOperations } from '../contract/tempo.ts';
import type { Handlers } from './handler.ts';

export const tempoView = ({ grid }: Tempo, now: number) => ({ bpm: grid.bpm, beat: beatAt(grid, now) });

function withTempo(state: State, tempo: Tempo, now: number) {
  return { state: { ...state, live: { ...state.live, tempo } }, result: tempoView(tempo, now) };
}

export const tempoHandlers: Handlers<typeof tempoOperations> = {
  set_bpm: (state, { bpm }, { now }) => withTempo(state, setBpm(state.live.tempo, bpm, now), now),
  tap_tempo: (state, _input, { now }) => withTempo(state, tap(state.live.tempo, now), now),
  align_tempo: (state, { bpm, secondsSinceBeat }, { now }) =>
    withTempo(state, align(state.live.tempo, bpm, now - secondsSinceBeat, now), now),
  nudge_tempo: (state, { beats }, { now }) => withTempo(state, nudge(state.live.tempo, beats), now),
  resync_tempo: (state, _input, { now }) => withTempo(state, resync(state.live.tempo, now), now),
};
