import { fadeProgress } from '../../../engine/fades/curves.ts';
import { HOLD, type HoldTable } from '../../../engine/merge/plan.ts';

/** Lays scenes and attributes over the pixels. */
export function applyHolds(
  { holds, fades }: HoldTable,
  bytes: Uint8Array,
  time: number,
  dimmer: number,
): void {
  let exponent = 0;
  let master = 1;
  for (let row = 0; row < holds.length; row += HOLD.width) {
    const fade = fades[holds[row + HOLD.fade]!]!;
    const arrived = fadeProgress(fade, fade.start, time);
    const keep = holds[row + HOLD.fromKeep]! * (1 - arrived) + holds[row + HOLD.toKeep]! * arrived;
    const add = holds[row + HOLD.fromAdd]! * (1 - arrived) + holds[row + HOLD.toAdd]! * arrived;
    if (keep === 1 && add === 0) continue;
    if (holds[row + HOLD.exponent] !== exponent) master = dimmer ** (exponent = holds[row + HOLD.exponent]!);

    const constant = holds[row + HOLD.origin]! * (1 - keep) + add * master + 0.5;
    const stride = holds[row + HOLD.stride]! | 0;
    const fine = holds[row + HOLD.fine]! | 0;
    let at = holds[row + HOLD.offset]! | 0;
    const end = at + (holds[row + HOLD.count]! | 0) * stride;
    if (fine !== 0) {
      for (; at < end; at += stride) {
        const value = ((bytes[at]! << 8) | bytes[at + fine]!) * keep + constant;
        bytes[at] = value >> 8;
        bytes[at + fine] = value;
      }
    } else if (keep === 0) {
      for (const value = constant | 0; at < end; at += stride) bytes[at] = value;
    } else {
      for (; at < end; at += stride) bytes[at] = bytes[at]! * keep + constant;
    }
  }
}
