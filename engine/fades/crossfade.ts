import { CUT, type Fade, fadeProgress } from './curves.ts';

/** The most things that one crossfade mixes at a time. */
export const MAX_IN_FLIGHT = 4;
/** How quickly the faintest entry leaves a full crossfade to make room, in weight per second. */
const DRAIN_PER_SECOND = 1;

export interface Weighted<T> {
  readonly value: T;
  weight: number;
}

interface Entry<T> extends Weighted<T> {
  value: T;
  /** Its part of whatever the newest entry leaves over. */
  share: number;
}

/**
 * The one mechanism behind cue fades, source switches and palette crossfades. The weights always add up to 1,
 * and an interruption fades from the mix that is showing, so no weight ever jumps.
 */
export class Crossfade<T> {
  private mix: Entry<T>[] = [];
  private fade = CUT;
  private start = 0;
  private time = 0;

  /** Oldest first, as of the last `advance`. */
  get entries(): readonly Weighted<T>[] {
    return this.mix;
  }

  get remainingSeconds(): number {
    return this.mix.length > 1 ? this.start + this.fade.seconds - this.time : 0;
  }

  hasRoomFor(fade: Fade): boolean {
    return fade.seconds === 0 || this.mix.length < MAX_IN_FLIGHT;
  }

  begin(value: T, fade: Fade, start: number): void {
    this.mix = this.mix.filter((entry) => entry.weight > 0);
    for (const entry of this.mix) entry.share = entry.weight;
    this.fade = this.mix.length > 0 ? fade : CUT;
    this.start = start;
    this.mix.push({ value, weight: 0, share: 0 });
  }

  /** For a value that shows the same as the one it replaces. */
  replace(old: T, value: T): void {
    for (const entry of this.mix) if (entry.value === old) entry.value = value;
  }

  advance(time: number): void {
    const progress = fadeProgress(this.fade, this.start, time);
    if (progress === 1 && this.mix.length > 1) this.mix = this.mix.slice(-1);
    if (this.mix.length === MAX_IN_FLIGHT) {
      this.drainFaintest(((time - this.time) * DRAIN_PER_SECOND) / (1 - progress));
    }
    const newest = this.mix.at(-1);
    for (const entry of this.mix) entry.weight = entry === newest ? progress : entry.share * (1 - progress);
    this.time = time;
  }

  private drainFaintest(amount: number): void {
    const outgoing = this.mix.slice(0, -1);
    const faintest = outgoing.reduce((a, b) => (b.share < a.share ? b : a));
    const left = Math.max(0, faintest.share - amount);
    const growth = (1 - left) / (1 - faintest.share);
    for (const entry of outgoing) entry.share = entry === faintest ? left : entry.share * growth;
    if (left === 0) this.mix.splice(this.mix.indexOf(faintest), 1);
  }
}
