export const BEATS_PER_BAR = 4;
/** How much faster or slower the beat runs while it shifts. */
const SHIFT_PACE = 0.25;

/** A tempo pinned to the engine's clock: `beat` fell at `time`. Bars begin at multiples of four beats. */
export interface BeatGrid {
  bpm: number;
  beat: number;
  time: number;
  /** Beats to gain after `time`, or if negative to lose, by running a little faster or slower. */
  shift?: number;
}

export function beatAt(grid: BeatGrid, time: number): number {
  const run = ((time - grid.time) * grid.bpm) / 60;
  const most = Math.max(0, run) * SHIFT_PACE;
  return grid.beat + run + Math.max(-most, Math.min(most, grid.shift ?? 0));
}

/** The beat on which the bar that holds `beat` began. */
export function barAt(beat: number): number {
  return Math.floor(beat / BEATS_PER_BAR) * BEATS_PER_BAR;
}

export function timeOfBeat(grid: BeatGrid, beat: number): number {
  const ahead = Math.max(0, beat - grid.beat);
  const mostGained = (ahead * SHIFT_PACE) / (1 + SHIFT_PACE);
  const mostLost = (ahead * SHIFT_PACE) / (1 - SHIFT_PACE);
  const shifted = Math.max(-mostLost, Math.min(mostGained, grid.shift ?? 0));
  return grid.time + ((beat - shifted - grid.beat) * 60) / grid.bpm;
}
