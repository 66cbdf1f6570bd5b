import { nearestIn } from '../parameters/range.ts';
import type { Slot } from '../parameters/slots.ts';
import type { Modulators } from './modulators.ts';
import type { WirePlan } from './program.ts';

/** One number of a picture with the wires that lead to it. A menu is moved by the places of its options. */
export class ModulatedSlot {
  private readonly least: number;
  private readonly most: number;
  private readonly wires: { from: number; adds: boolean; start: number; span: number }[];
  private readonly isEvent: boolean;
  private wasHigh: boolean;

  /** An event that `before` held high is not pressed again. */
  constructor(
    readonly slot: Slot,
    wires: readonly WirePlan[],
    private readonly modulators: Modulators,
    before?: ModulatedSlot,
  ) {
    const least = (this.least = slot.options ? 0 : slot.min);
    const most = (this.most = slot.options ? slot.options.length - 1 : slot.max);
    this.isEvent = slot.parameter?.type === 'event';
    this.wasHigh = before?.wasHigh ?? false;
    this.wires = wires.map(({ from, range, depth, center }) => {
      const span = (depth ?? 0) * (most - least);
      if (depth !== undefined) return { from, adds: true, start: -center * span, span };
      const [low = least, high = most] = range?.map((value) => this.placeOf(value)) ?? [];
      // Half a step more at each end gives every whole number an equal share of the sweep.
      const margin = slot.whole ? Math.sign(high - low) * (0.5 - 1e-6) : 0;
      return { from, adds: false, start: low - margin, span: high - low + 2 * margin };
    });
  }

  apply(values: Float32Array): void {
    const { slot, wires } = this;
    let place = slot.options ? this.placeOf(values[slot.offset]!) : values[slot.offset]!;
    // A point without a stated range may have been set beyond the one assumed for it.
    const least = Math.min(this.least, place);
    const most = Math.max(this.most, place);
    for (let i = 0; i < wires.length; i++) {
      const { from, adds, start, span } = wires[i]!;
      place = (adds ? place : 0) + start + span * this.modulators.valueOf(from);
    }
    place = Math.max(least, Math.min(most, slot.whole ? Math.round(place) : place));
    if (this.isEvent) {
      const high = place === 1;
      if (this.wasHigh) place = 0;
      this.wasHigh = high;
    }
    values[slot.offset] = slot.options ? slot.options[place]! : place;
  }

  private placeOf(value: number): number {
    const nearest = nearestIn(this.slot, value);
    return this.slot.options ? this.slot.options.indexOf(nearest) : nearest;
  }
}
