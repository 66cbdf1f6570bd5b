import type { MoverPlan } from '../../../engine/merge/plan.ts';
import { beatAt } from '../../../engine/tempo/beat-grid.ts';
import { valueAt } from '../../../engine/timelines/keyframes.ts';
import { positionAt } from '../../../engine/timelines/position.ts';
import { applyHolds } from './holds.ts';

/** A frame that falls on a beat must not show the step before it through rounding. */
const BEAT_TOLERANCE = 1e-6;

/** Lays a chase of scenes or a track over the pixels, as it stands at `time`. */
export function applyMover(mover: MoverPlan, bytes: Uint8Array, time: number, dimmer: number): void {
  const { motion, waiting, tables } = mover;
  const position =
    'keys' in motion
      ? positionAt(motion.timing, time)
      : beatAt(motion.grid, time) - motion.firstBeat + BEAT_TOLERANCE;
  if (position < 0) return applyHolds(waiting, bytes, 0, dimmer);
  if ('keys' in motion) {
    const level = Math.max(0, valueAt(motion.keys, position));
    for (const table of tables) applyHolds(table, bytes, level ** table.exponent, dimmer);
    return;
  }
  const { starts, beats } = motion;
  const beat = position % beats;
  let step = starts.length - 1;
  while (starts[step]! > beat) step--;
  // The very first step has none before it to fade from.
  applyHolds(tables[step]!, bytes, position < beats && step === 0 ? Infinity : beat - starts[step]!, dimmer);
}
