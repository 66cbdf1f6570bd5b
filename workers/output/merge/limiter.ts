import { isPlainLoad, LOAD, READING, type BudgetPlan } from '../../../engine/merge/plan.ts';
import { loadOf, totalLoad, valueAt } from '../../../engine/power/measure.ts';
import { FULL_SCALE, type Levels } from './levels.ts';

/**
 * Keeps one budget. It limits by what the frame would draw with the master dimmer at full: limiting by what it does
 * draw would cancel every move of the dimmer until the budget was met.
 */
export class Limiter {
  private load = 0;
  /** What the master dimmer is holding back. */
  private reserve = 0;

  constructor(private readonly plan: BudgetPlan) {}

  /** Call it while the channels that the dimmer leaves alone are dark. */
  weigh(levels: Levels, dimmer: number): void {
    const { loads } = this.plan;
    let load = 0;
    let reserve = 0;
    let exponent = 0;
    let master = 1;
    for (let row = 0; row < loads.length; row += LOAD.width) {
      const own = loadOf(loads, row, levels);
      load += own;
      if (loads[row + LOAD.exponent] !== exponent)
        master = dimmer ** (exponent = loads[row + LOAD.exponent]!);
      // Near black, rounding would make a frame seem brighter than full.
      if (master < 1 && own > 0)
        reserve += Math.max(0, Math.min(own / master, 255 * loads[row + LOAD.count]!) - own);
    }
    this.load = load;
    this.reserve = reserve;
  }

  /** `changed` says that channels have been written since `weigh`. */
  limit(levels: Levels, changed: boolean): void {
    const { loads, most, overlaps, reading } = this.plan;
    const load = changed || overlaps ? totalLoad(loads, levels) : this.load;
    // What an earlier budget has taken away is not held back any more either.
    const whole = load + (load < this.load ? (this.reserve * load) / this.load : this.reserve);
    const scale = whole > most ? Math.floor((FULL_SCALE * most) / whole) : FULL_SCALE;
    if (scale < FULL_SCALE)
      for (let row = 0; row < loads.length; row += LOAD.width) scaleRow(loads, row, levels, scale);
    reading[READING.wanted] = load;
    reading[READING.sent] = (load * scale) / FULL_SCALE;
    reading[READING.scale] = scale / FULL_SCALE;
  }

  /** For a blackout. */
  rest(): void {
    this.plan.reading.fill(0)[READING.scale] = 1;
  }
}

function scaleRow(loads: Float64Array, row: number, levels: Levels, scale: number): void {
  const offset = loads[row + LOAD.offset]! | 0;
  const stride = loads[row + LOAD.stride]! | 0;
  const end = offset + (loads[row + LOAD.count]! | 0) * stride;
  if (isPlainLoad(loads, row)) return levels.scale(offset, end, scale);
  const { bytes } = levels;
  const fine = loads[row + LOAD.fine]! | 0;
  const dark = loads[row + LOAD.dark]! | 0;
  for (let at = offset; at < end; at += stride) {
    const value = dark + ((((valueAt(bytes, at, fine) - dark) * scale) / FULL_SCALE) | 0);
    bytes[at + fine] = value;
    if (fine !== 0) bytes[at] = value >> 8;
  }
}
