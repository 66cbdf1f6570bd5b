import type { Size } from '../plan/plan.ts';
import type { PointsLayout } from './layout-schema.ts';
import { pointCount, type PointList } from './points-schema.ts';

/** x runs right, y down and z away from the viewer. Returns what `layoutPositions` does. */
export function projectPoints({ points, projection = 'front', fit }: PointsLayout, size: Size): Float64Array {
  if (projection === 'cylinder' || projection === 'sphere') return unwrap(points, projection === 'sphere');
  const flat = points.dimensions === 2 ? points.coordinates : flatten(points, projection);
  return fit ? fitted(flat, fit === 'contain', size) : flat;
}

/** The span of every `stride`th value from `axis` on. NaN, which is no place, counts for nothing. */
export function spanOf(values: Float64Array, axis: number, stride: number) {
  let [least, most] = [Infinity, -Infinity];
  for (let at = axis; at < values.length; at += stride) {
    const value = values[at]!;
    if (value < least) least = value;
    if (value > most) most = value;
  }
  return { centre: (least + most) / 2, length: Math.max(0, most - least) };
}

/** From the top, far is up. From the side, which is the right one, far is right. */
function flatten(points: PointList, view: 'front' | 'top' | 'side'): Float64Array {
  const { coordinates } = points;
  const flat = new Float64Array(2 * pointCount(points));
  for (let from = 0, at = 0; from < coordinates.length; from += 3) {
    flat[at++] = coordinates[view === 'side' ? from + 2 : from]!;
    flat[at++] = view === 'top' ? 1 - coordinates[from + 2]! : coordinates[from + 1]!;
  }
  return flat;
}

/** Around the upright axis through the points' middle. The front is at the centre and the seam at the back. */
function unwrap(points: PointList, sphere: boolean): Float64Array {
  const { coordinates } = points;
  const across = spanOf(coordinates, 0, 3);
  const down = spanOf(coordinates, 1, 3);
  const deep = spanOf(coordinates, 2, 3);
  const flat = new Float64Array(2 * pointCount(points));
  for (let from = 0, at = 0; from < coordinates.length; from += 3) {
    const x = coordinates[from]! - across.centre;
    const y = coordinates[from + 1]! - down.centre;
    const near = deep.centre - coordinates[from + 2]!;
    flat[at++] = 0.5 + Math.atan2(x, near) / (2 * Math.PI);
    flat[at++] = 0.5 + (sphere ? Math.atan2(y, Math.hypot(x, near)) / Math.PI : y / (down.length || 1));
  }
  return flat;
}

function fitted(flat: Float64Array, keepShape: boolean, { width, height }: Size): Float64Array {
  const across = spanOf(flat, 0, 2);
  const down = spanOf(flat, 1, 2);
  const unitsPerPixel = Math.max(across.length / (width || 1), down.length / (height || 1));
  const spanX = (keepShape ? unitsPerPixel * width : across.length) || Infinity;
  const spanY = (keepShape ? unitsPerPixel * height : down.length) || Infinity;
  const positions = new Float64Array(flat.length);
  for (let at = 0; at < flat.length; at += 2) {
    positions[at] = 0.5 + (flat[at]! - across.centre) / spanX;
    positions[at + 1] = 0.5 + (flat[at + 1]! - down.centre) / spanY;
  }
  return positions;
}
