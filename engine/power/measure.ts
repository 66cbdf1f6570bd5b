import { isPlainLoad, LOAD } from '../merge/plan.ts';

export interface Channels {
  bytes: Uint8Array;
  sum(from: number, to: number): number;
}

export function totalLoad(loads: Float64Array, levels: Channels): number {
  let load = 0;
  for (let row = 0; row < loads.length; row += LOAD.width) load += loadOf(loads, row, levels);
  return load;
}

export function loadOf(loads: Float64Array, row: number, levels: Channels): number {
  const offset = loads[row + LOAD.offset]! | 0;
  const stride = loads[row + LOAD.stride]! | 0;
  const end = offset + (loads[row + LOAD.count]! | 0) * stride;
  if (isPlainLoad(loads, row)) return levels.sum(offset, end);
  const fine = loads[row + LOAD.fine]! | 0;
  const dark = loads[row + LOAD.dark]!;
  const span = loads[row + LOAD.full]! - dark || 1;
  let load = 0;
  for (let at = offset; at < end; at += stride)
    load += Math.max(0, (valueAt(levels.bytes, at, fine) - dark) / span);
  return load * 255;
}

export function valueAt(bytes: Uint8Array, at: number, fine: number): number {
  return fine === 0 ? bytes[at]! : (bytes[at]! << 8) | bytes[at + fine]!;
}
