import type { Onsets } from './onsets.ts';
import { type Pulse, pulseOf, Repeats, type Rises } from './pulse.ts';

/** It listens to this much of the past, and says nothing on less than the least. */
const MEMORY_SECONDS = { least: 4.5, most: 9 };
const ESTIMATE_SECONDS = 0.5;
/** Without a kick or snare for this long the music is in a break, and what follows is heard afresh. */
const BREAK_SECONDS = 2;
const DRUM_SHARE = 0.2;
const DRUM_MEMORY_SECONDS = 30;
/** Below this, nothing repeats enough to be a beat. */
const LEAST_SCORE = 0.28;
/** Tempos this close are one, and so are beats this close, as shares of a beat. */
const SAME_TEMPO = 0.012;
const SAME_PHASE = 0.12;
/** How many estimates in a row overturn the tempo, and how many only halve it, double it or move the beat. */
const ESTIMATES_TO_CHANGE = { tempo: 3, feel: 12 };
/** About as many as two hits last. */
const OUTLIER_STEPS = 7;
/** How long after a hit its rise is highest. */
const RISE_DELAY_SECONDS = 0.015;

export interface Beat {
  bpm: number;
  /** Since the last beat, at the newest sample. */
  secondsSinceBeat: number;
}

/** Follows the tempo and the beat of what `Onsets` hears, and holds them through breaks. */
export class BeatTracker {
  /** The last estimate agreed with the beat. */
  locked = false;
  private readonly rises: Rises;
  private steps = 0;
  private due = false;
  /** The steps in which the drums came in, and were last heard. */
  private drums = { first: 0, last: -Infinity, peak: 0 };
  private held: { period: number; beatStep: number; settled: boolean } | undefined;
  private challenge = { period: 0, count: 0 };

  constructor(private readonly stepSeconds: number) {
    const ring = () => new Float64Array(Math.round(MEMORY_SECONDS.most / stepSeconds));
    this.rises = { all: ring(), kick: ring(), snare: ring() };
  }

  get beat(): Beat | undefined {
    if (!this.held) return undefined;
    const { period, beatStep } = this.held;
    const since = (this.steps - beatStep + RISE_DELAY_SECONDS / this.stepSeconds) % period;
    return { bpm: 60 / (period * this.stepSeconds), secondsSinceBeat: since * this.stepSeconds };
  }

  step({ rise, kick, snare }: Onsets): void {
    const { rises, drums, stepSeconds } = this;
    const at = this.steps++ % rises.all.length;
    // A snare has less amplitude than a kick that sounds as loud.
    const strength = kick + 4 * snare;
    rises.all[at] = rise + strength;
    rises.kick[at] = kick;
    rises.snare[at] = snare;
    const inBreak = (this.steps - drums.last) * stepSeconds > BREAK_SECONDS;
    drums.peak = Math.max(strength, drums.peak * (1 - stepSeconds / DRUM_MEMORY_SECONDS));
    if (strength > DRUM_SHARE * drums.peak) {
      if (inBreak) drums.first = this.steps - 10;
      drums.last = this.steps;
    }
    if (inBreak) this.locked = false;
    else if (this.steps % Math.round(ESTIMATE_SECONDS / stepSeconds) === 0) this.due = true;
  }

  /** Call it after each piece of sound. Twice a second it estimates anew, and gives the beat if that agrees. */
  think(bpmRange: readonly [number, number]): Beat | undefined {
    if (!this.due) return undefined;
    this.due = false;
    this.estimate(bpmRange);
    return this.locked ? this.beat : undefined;
  }

  private estimate([slowest, fastest]: readonly [number, number]): void {
    const { stepSeconds, steps } = this;
    const memory = this.rises.all.length;
    const count = Math.min(memory, steps, steps - this.drums.first);
    if (count * stepSeconds < MEMORY_SECONDS.least) return;
    const latest = (ring: Float64Array) =>
      withoutOutliers(Float64Array.from({ length: count }, (_, i) => ring[(steps - count + i) % memory]!));
    const { all, kick, snare } = this.rises;
    const rises = { all: latest(all), kick: latest(kick), snare: latest(snare) };
    const [shortest, longest] = [60 / fastest / stepSeconds, 60 / slowest / stepSeconds];
    const repeats = new Repeats(rises.all, stepSeconds);
    const period = repeats.bestPeriod(Math.max(shortest, longest / 2), longest);
    this.locked = false;
    if (repeats.scoreOf(period) < LEAST_SCORE) this.challenge.count = 0;
    else
      this.weigh(pulseOf(rises, period, shortest, longest, stepSeconds), count === memory, shortest, longest);
  }

  /** Takes up an estimate that agrees with the beat, or that has come up often enough to overturn it. */
  private weigh({ period, since }: Pulse, fullMemory: boolean, shortest: number, longest: number): void {
    const { held, challenge } = this;
    const beatStep = this.steps - since;
    if (held && held.period >= shortest && held.period <= longest) {
      const octaves = Math.log2(period / held.period);
      const related = Math.abs(octaves - Math.round(octaves)) < SAME_TEMPO * Math.LOG2E;
      const beats = (beatStep - held.beatStep) / period;
      const agrees = related && Math.round(octaves) === 0 && Math.abs(beats - Math.round(beats)) < SAME_PHASE;
      challenge.count = Math.abs(period / challenge.period - 1) < SAME_TEMPO ? challenge.count + 1 : 1;
      challenge.period = period;
      // A beat that was found in little sound, or before a break, gives way sooner.
      const needed =
        related && held.settled && fullMemory ? ESTIMATES_TO_CHANGE.feel : ESTIMATES_TO_CHANGE.tempo;
      if (!agrees && challenge.count < needed) return;
      this.held = { period, beatStep, settled: agrees && fullMemory };
    } else {
      this.held = { period, beatStep, settled: false };
    }
    challenge.count = 0;
    this.locked = true;
  }
}

/** One crash, or the moment that the sound came on, must not outweigh all the drums. */
function withoutOutliers(rises: Float64Array): Float64Array {
  const most = rises.toSorted().at(-OUTLIER_STEPS)!;
  return rises.map((rise) => Math.min(rise, most));
}
