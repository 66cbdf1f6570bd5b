import { beatAt, BEATS_PER_BAR } from './beat-grid.ts';
import { BPM_RANGE, type Tempo } from './schema.ts';

const MOST_TAPS = 16;
/** A gap that differs from the run's by more than this share begins a new run. */
const TAP_TOLERANCE = 0.35;

/** The beat carries on from where it is. */
export function setBpm({ grid }: Tempo, bpm: number, now: number): Tempo {
  return { grid: { bpm, beat: beatAt(grid, now), time: now }, taps: [] };
}

/** Takes up a tempo with a beat at `beatTime`. The count never jumps: it drifts the short way to the new beats. */
export function align({ grid }: Tempo, bpm: number, beatTime: number, now: number): Tempo {
  const beat = beatAt(grid, now);
  const behind = ((now - beatTime) * bpm) / 60 - beat;
  return { grid: { bpm, beat, time: now, shift: behind - Math.round(behind) }, taps: [] };
}

export function nudge({ grid }: Tempo, beats: number): Tempo {
  return { grid: { ...grid, beat: grid.beat + beats }, taps: [] };
}

/** Makes now the start of the nearest bar. */
export function resync({ grid }: Tempo, now: number): Tempo {
  const beat = Math.round(beatAt(grid, now) / BEATS_PER_BAR) * BEATS_PER_BAR;
  return { grid: { bpm: grid.bpm, beat, time: now }, taps: [] };
}

/** From its second tap on, a run sets the tempo to its mean and puts a beat on the tap. */
export function tap(tempo: Tempo, now: number): Tempo {
  const gap = now - (tempo.taps.at(-1) ?? -Infinity);
  // Faster than any tempo: a button's bounce.
  if (gap < 60 / BPM_RANGE.max) return tempo;
  if (gap > 60 / BPM_RANGE.min) return { ...tempo, taps: [now] };
  const steady = tempo.taps.length < 2 || Math.abs(gap / meanGap(tempo.taps) - 1) <= TAP_TOLERANCE;
  // One odd gap may be a missed tap, so the tempo holds until the next one confirms it.
  if (!steady) return { ...tempo, taps: [now] };
  const taps = [...tempo.taps, now].slice(-MOST_TAPS);
  const bpm = Math.round(6000 / meanGap(taps)) / 100;
  return { grid: { bpm, beat: Math.round(beatAt(tempo.grid, now)), time: now }, taps };
}

function meanGap(taps: number[]): number {
  return (taps.at(-1)! - taps[0]!) / (taps.length - 1);
}
