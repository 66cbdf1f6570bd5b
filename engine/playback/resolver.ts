import { type Fade, fadeProgress } from '../fades/curves.ts';
import type { ModulatedSlot } from '../modulation/modulated-slot.ts';
import { nearestIn } from '../parameters/range.ts';
import type { Slot } from '../parameters/slots.ts';

/** What timelines say in one frame, by stable address. A `Map` will do. */
export interface TimelineValues {
  readonly size: number;
  get(address: string): number | undefined;
}

export const NO_TIMELINE: TimelineValues = new Map();

interface Instant {
  previousTime: number;
  time: number;
  timeline: TimelineValues;
}

/**
 * Where the numbers of a stage or of the composition get their values in each frame: the base, then a timeline's
 * in its place, then the glide, then modulation. A value glides when its base changes and when a timeline takes
 * it or lets it go, and follows a timeline's own moves exactly.
 */
export class Resolver {
  /** As planned, by slot offset. */
  readonly base: Float32Array;
  modulated: readonly ModulatedSlot[] = [];
  gliding = false;
  /** Per slot: what it last aimed at, what it was before modulation, and where and when its glide began. */
  private readonly aimed: Float32Array;
  private readonly glided: Float32Array;
  private readonly from: Float32Array;
  private readonly since: Float64Array;
  private readonly driven: Uint8Array;
  private begun = false;

  constructor(
    readonly slots: readonly Slot[],
    readonly values: Float32Array,
    private readonly glide: Fade,
  ) {
    this.base = new Float32Array(values.length);
    this.aimed = new Float32Array(slots.length);
    this.glided = new Float32Array(slots.length);
    this.from = new Float32Array(slots.length);
    this.since = new Float64Array(slots.length).fill(-Infinity);
    this.driven = new Uint8Array(slots.length);
  }

  resolve({ previousTime, time, timeline }: Instant): void {
    const { slots, values, aimed, glided, from, since, driven } = this;
    this.gliding = false;
    for (let i = 0; i < slots.length; i++) {
      const slot = slots[i]!;
      const timed = timeline.size > 0 ? timeline.get(slot.address) : undefined;
      const target = timed === undefined ? this.base[slot.offset]! : Math.fround(nearestIn(slot, timed));
      const jumps = target !== aimed[i] && (timed === undefined || driven[i] === 0);
      // Switches and menus have no values in between.
      if (jumps && this.begun && !slot.whole) {
        from[i] = glided[i]!;
        since[i] = previousTime;
      }
      aimed[i] = target;
      driven[i] = timed === undefined ? 0 : 1;
      const progress = fadeProgress(this.glide, since[i]!, time);
      this.gliding ||= progress < 1;
      values[slot.offset] = glided[i] = progress < 1 ? from[i]! + (target - from[i]!) * progress : target;
    }
    for (let i = 0; i < this.modulated.length; i++) this.modulated[i]!.apply(values);
    this.begun = true;
  }
}
