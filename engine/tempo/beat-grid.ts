export const BEATS_PER_BAR = 4;

/** A tempo pinned to the engine's clock: `beat` fell at `time`. Bars begin at multiples of four beats. */
export interface BeatGrid {
  bpm: number;
  beat: number;
  time: number;
}

export function beatAt(grid: BeatGrid, time: number): number {
  return grid.beat + ((time - grid.time) * grid.bpm) / 60;
}

/** The beat on which the bar that holds `beat` began. */
export function barAt(beat: number): number {
  return Math.floor(beat / BEATS_PER_BAR) * BEATS_PER_BAR;
}

export function timeOfBeat(grid: BeatGrid, beat: number): number {
  return grid.time + ((beat - grid.beat) * 60) / grid.bpm;
}
