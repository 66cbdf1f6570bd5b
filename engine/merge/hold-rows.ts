import { darkValue, dimmerExponent, reachOf } from './control-values.ts';
import type { Hold } from './holds.ts';
import { livingRuns, type PlacedRig } from './placed-rig.ts';
import { HOLD, type HoldTable, type TimedFade } from './plan.ts';

export type Place = Pick<Hold, 'mapped' | 'control'>;
export type Move = Pick<Hold, 'from' | 'to' | 'fade'>;

/** Lays out rows of `HOLD` once, and gives a table for any moves of those places, as a chase needs for each step. */
export function holdRows<P extends Place>(placed: PlacedRig, places: readonly P[]) {
  const layout: number[] = [];
  const spans = places.map((place) => {
    const { mapped, control } = place;
    const { mounted } = mapped;
    const { coarse, fine = coarse } = control;
    const origin = darkValue(mounted.personality, control) ?? 0;
    const exponent = dimmerExponent(mounted, control);
    const start = layout.length;
    for (const run of livingRuns(mapped, coarse)) {
      const offset = placed.offsetOf(mapped, run) + coarse;
      layout.push(offset, run.count, run.personality.channels.length, fine - coarse, origin, exponent);
      layout.push(0, 0, 0, 0, 0);
    }
    return { place, start, end: layout.length, reach: reachOf(mounted, control) };
  });
  const blank = new Float64Array(layout);

  return (moveOf: (place: P) => Move): HoldTable => {
    const holds = blank.slice();
    const fades = new Map<TimedFade, number>();
    for (const { place, start, end, reach } of spans) {
      const { from, to, fade } = moveOf(place);
      const fadeNumber = fades.getOrInsert(fade, fades.size);
      for (let row = start; row < end; row += HOLD.width) {
        holds[row + HOLD.fade] = fadeNumber;
        holds[row + HOLD.fromKeep] = from.keep;
        holds[row + HOLD.fromAdd] = Math.max(-reach, Math.min(reach, from.add));
        holds[row + HOLD.toKeep] = to.keep;
        holds[row + HOLD.toAdd] = Math.max(-reach, Math.min(reach, to.add));
      }
    }
    return { holds, fades: [...fades.keys()] };
  };
}
