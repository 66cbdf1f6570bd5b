import { Crossfade } from '../fades/crossfade.ts';
import { mixRamps, type Ramp, RAMP_SAMPLES, rampOf } from '../palettes/ramp.ts';
import type { LookPlan } from '../plan/plan.ts';

let lastVersion = 0;

/** The palette of one showing look, as the texels that `palette()` reads. */
export class PalettePlayer {
  readonly texels = new Uint32Array(RAMP_SAMPLES);
  /** Unique among all players, and new whenever the texels change. */
  version = 0;
  private readonly ramps = new Crossfade<Ramp>();
  private colors: readonly string[] = [];
  private waitingSeconds = 0;

  get remainingSeconds(): number {
    return Math.max(this.waitingSeconds, this.ramps.remainingSeconds);
  }

  advance({ colors, fade }: LookPlan['palette'], previousTime: number, time: number): void {
    const differs = colors !== this.colors && colors.join() !== this.colors.join();
    const mustWait = differs && !this.ramps.hasRoomFor(fade);
    this.waitingSeconds = mustWait ? fade.seconds : 0;
    if (differs && !mustWait) this.ramps.begin(rampOf(colors), fade, previousTime);
    if (!mustWait) this.colors = colors;
    if (!differs && this.ramps.entries.length === 1) return;
    this.ramps.advance(time);
    mixRamps(this.ramps.entries, this.texels);
    this.version = ++lastVersion;
  }
}
