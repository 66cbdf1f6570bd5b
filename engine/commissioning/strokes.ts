import { unitBytes } from '../merge/control-values.ts';
import type { PlacedRig } from '../merge/placed-rig.ts';
import { EVERY_STEP, STROKE } from '../merge/plan.ts';
import type { MappedFixture } from '../rig/channel-map.ts';
import type { UnitControl } from '../rig/personality.ts';
import type { Run } from '../rig/routes.ts';
import { firstWhere } from '../search.ts';

/** Some pixels of a fixture in one colour. Pixels count from 0, and `to` is the first that is left out. */
export interface Dab {
  rgb: readonly number[];
  from?: number;
  to?: number;
  /** A share of the test's brightness. */
  gain?: number;
  step?: number;
  /** Pixel 0 shows in `step`, and each of the others one step later. */
  walks?: boolean;
}

/** A test takes over all that could keep a fixture dark, and leaves pan, tilt and the like. */
export function isTested({ kind, attribute, source }: UnitControl): boolean {
  return kind !== 'dead' && (source !== undefined || attribute === 'shutter');
}

const firstRunReaching = (runs: readonly Run[], pixel: number) =>
  Math.max(0, firstWhere(runs.length, (index) => runs[index]!.firstPixel > pixel) - 1);

/** Collects rows of `STROKE`. */
export class Strokes {
  private readonly rows: number[] = [];

  constructor(
    private readonly placed: PlacedRig,
    private readonly brightness: number,
  ) {}

  get table(): Int32Array {
    return Int32Array.from(this.rows);
  }

  paint(mapped: MappedFixture, dab: Dab): void {
    const { rgb, from = 0, to = Infinity, gain = 1, step = EVERY_STEP, walks } = dab;
    const bytes = unitBytes(mapped.mounted, rgb, this.brightness * gain);
    const { runs } = mapped;
    for (
      let index = firstRunReaching(runs, from);
      index < runs.length && runs[index]!.firstPixel < to;
      index++
    ) {
      const run = runs[index]!;
      const { channels, emitters } = run.personality;
      const [size, perUnit] = [channels.length, emitters.length];
      const offset = this.placed.offsetOf(mapped, run);
      const start = this.rows.length;
      channels.forEach(({ control, rest }, channel) => {
        if (!isTested(control)) return;
        const pixel = run.firstPixel + (control.emitter ?? 0);
        const first = Math.max(0, Math.ceil((from - pixel) / perUnit));
        const count = Math.min(run.count, Math.ceil((to - pixel) / perUnit)) - first;
        if (count <= 0) return;
        const value = control.source === undefined ? rest : bytes[channel]!;
        const timing = walks ? [step + pixel + first * perUnit, perUnit] : [step, 0];
        this.rows.push(offset + first * size + channel, count, size, value, ...timing);
      });
      if (!walks && perUnit === 1) this.joinGrey(start, size);
    }
  }

  /** Where all channels of a unit agree, as in black and white, one fill does the work of its rows. */
  private joinGrey(start: number, size: number): void {
    const { rows } = this;
    if (rows.length - start !== size * STROKE.width) return;
    for (let row = start; row < rows.length; row += STROKE.width) {
      if (rows[row + STROKE.value] !== rows[start + STROKE.value]) return;
    }
    rows.length = start + STROKE.width;
    rows[start + STROKE.count]! *= size;
    rows[start + STROKE.stride] = 1;
  }
}
