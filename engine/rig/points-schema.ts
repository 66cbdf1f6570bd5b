import { z } from 'zod';

export const MAX_LAYOUT_POINTS = 4_000_000;

/** A point as the API and the stored files give it. Null is a dead pixel without a place. */
export type Point = number[] | null;

/** Points as the state holds them, in a sixth of the memory: x, y (and z) end to end, with NaN for null. */
export interface PointList {
  readonly dimensions: number;
  readonly coordinates: Float64Array;
}

export function isPointList(value: unknown): value is PointList {
  return (value as Partial<PointList> | null | undefined)?.coordinates instanceof Float64Array;
}

export function pointCount({ dimensions, coordinates }: PointList): number {
  return coordinates.length / dimensions;
}

export function unpackPoints({ dimensions, coordinates }: PointList): Point[] {
  const points: Point[] = [];
  for (let at = 0; at < coordinates.length; at += dimensions) {
    const x = coordinates[at]!;
    const y = coordinates[at + 1]!;
    points.push(Number.isNaN(x) ? null : dimensions === 2 ? [x, y] : [x, y, coordinates[at + 2]!]);
  }
  return points;
}

/** Far beyond any real unit, and small enough that no sum or product of coordinates overflows. */
const MAX_COORDINATE = 1e12;

function packPoints(points: unknown, context: z.core.$RefinementCtx): PointList {
  if (isPointList(points)) return points;
  const refuse = (message: string, ...path: number[]) => {
    context.addIssue({ code: 'custom', message, path });
    return z.NEVER;
  };
  if (!Array.isArray(points) || points.length === 0) return refuse('Expected a list of points [x, y]');
  if (points.length > MAX_LAYOUT_POINTS) {
    context.addIssue({ code: 'too_big', origin: 'array', maximum: MAX_LAYOUT_POINTS, inclusive: true });
    return z.NEVER;
  }
  const dimensions = points.find(Array.isArray)?.length === 3 ? 3 : 2;
  const coordinates = new Float64Array(points.length * dimensions).fill(NaN);
  const expected = `Expected ${dimensions === 2 ? '[x, y]' : '[x, y, z]'} as numbers, like every point of the list`;
  for (let index = 0; index < points.length; index++) {
    const point: unknown = points[index];
    if (point === null) continue;
    if (!Array.isArray(point) || point.length !== dimensions) return refuse(expected, index);
    for (let axis = 0; axis < dimensions; axis++) {
      const value: unknown = point[axis];
      if (typeof value !== 'number' || !(Math.abs(value) <= MAX_COORDINATE)) return refuse(expected, index);
      coordinates[index * dimensions + axis] = value;
    }
  }
  return { dimensions, coordinates };
}

/** Checks nothing itself: zod would copy each point, into several times the time and memory. */
export const plainPointsSchema = z
  .custom<Point[] | PointList>()
  .meta({ type: 'array', items: { type: ['array', 'null'], items: { type: 'number' } } })
  .describe('[x, y] or [x, y, z] in wire order, 0 to 1 from the top left front. null is a dead pixel');

export const pointListSchema = plainPointsSchema.transform(packPoints);
