import type { TimelinePlan } from '../plan/plan.ts';
import { valueAt } from '../timelines/keyframes.ts';
import { positionAt, type Timing } from '../timelines/position.ts';
import type { TimelineValues } from './resolver.ts';

/** Reads the plan's tracks at one time. It keeps nothing from frame to frame, so a seek needs no care. */
export class TimelinePlayer implements TimelineValues {
  private plans: readonly TimelinePlan[] | undefined;
  /** By address, the track of the timeline that was started last first. */
  private tracks = new Map<string, { timing: Timing; keys: Float64Array }[]>();
  private time = 0;

  get size(): number {
    return this.tracks.size;
  }

  at(plans: readonly TimelinePlan[] | undefined, time: number): this {
    this.time = time;
    if (plans === this.plans) return this;
    this.plans = plans;
    this.tracks = new Map();
    for (const { timing, tracks } of plans ?? []) {
      for (const { address, keys } of tracks)
        this.tracks.set(address, [{ timing, keys }, ...(this.tracks.get(address) ?? [])]);
    }
    return this;
  }

  get(address: string): number | undefined {
    const tracks = this.tracks.get(address);
    if (!tracks) return undefined;
    for (const { timing, keys } of tracks) {
      const position = positionAt(timing, this.time);
      if (position >= 0) return valueAt(keys, position);
    }
    return undefined;
  }
}
