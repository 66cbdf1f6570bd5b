import type { Size } from '../plan/plan.ts';
import type { Grid, Layout } from './layout-schema.ts';
import { pointCount } from './points-schema.ts';
import { projectPoints } from './projection.ts';

type LayoutOf<Kind> = Extract<Layout, { kind: Kind }>;

export function pixelCount(layout: Layout): number {
  if (layout.kind === 'points') return pointCount(layout.points);
  if (layout.kind === 'panels') return cellCount(layout) * cellCount(layout.panel);
  return layout.kind === 'grid' ? cellCount(layout) : layout.count;
}

/**
 * x, y, x, y… in wire order, from 0 to 1 across the region, whose `size` in pixels keeps rings round and
 * spacing even. A pixel without a place has NaN. The array may be the layout's own, so it is only to be read.
 */
export function layoutPositions(layout: Layout, size: Size): Float64Array {
  switch (layout.kind) {
    case 'points':
      return projectPoints(layout, size);
    case 'grid':
      return gridPositions(layout);
    case 'panels':
      return panelPositions(layout);
    case 'strip': {
      const { count, from = [0.5 / count, 0.5], to = [1 - 0.5 / count, 0.5] } = layout;
      return pathPositions(count, [from, to], false, size);
    }
    case 'polyline':
      return pathPositions(layout.count, layout.corners, layout.closed ?? false, size);
    case 'arc':
      return circlePositions(layout, layout.sweep / Math.max(1, layout.count - 1), size);
    case 'ring':
      return circlePositions(layout, (layout.counterclockwise ? -360 : 360) / layout.count, size);
  }
}

/** How many cells lie across and down the region, for the layouts that have cells. */
export function cellsOf(layout: Layout): { columns: number; rows: number } | undefined {
  if (layout.kind !== 'panels') return layout.kind === 'grid' ? layout : undefined;
  const { columns, rows } = layout.panel;
  const [across, down] = (layout.rotations?.[0] ?? 0) % 180 === 0 ? [columns, rows] : [rows, columns];
  return { columns: layout.columns * across, rows: layout.rows * down };
}

function cellCount({ columns, rows }: Grid): number {
  return columns * rows;
}

function gridPositions({ columns, rows, wiring, start }: Grid): Float64Array {
  const positions = new Float64Array(2 * columns * rows);
  const vertical = wiring.endsWith('columns');
  const serpentine = wiring.startsWith('serpentine');
  const [lines, steps] = vertical ? [columns, rows] : [rows, columns];
  const [upwards, leftwards] = [start.startsWith('bottom'), start.endsWith('right')];
  const linesBack = vertical ? leftwards : upwards;
  let stepsBack = vertical ? upwards : leftwards;
  const [along, across] = vertical ? [1, 0] : [0, 1];
  for (let line = 0, at = 0; line < lines; line++) {
    const linePlace = ((linesBack ? lines - 1 - line : line) + 0.5) / lines;
    for (let step = 0; step < steps; step++, at += 2) {
      positions[at + along] = ((stepsBack ? steps - 1 - step : step) + 0.5) / steps;
      positions[at + across] = linePlace;
    }
    if (serpentine) stepsBack = !stepsBack;
  }
  return positions;
}

function panelPositions(layout: LayoutOf<'panels'>): Float64Array {
  const { columns, rows, rotations = [0] } = layout;
  const centres = gridPositions(layout);
  const leds = gridPositions(layout.panel);
  const positions = new Float64Array((centres.length * leds.length) / 2);
  for (let panel = 0, at = 0; panel < cellCount(layout); panel++) {
    const angle = (rotations[panel % rotations.length]! * Math.PI) / 180;
    const [cos, sin] = [Math.round(Math.cos(angle)), Math.round(Math.sin(angle))];
    for (let led = 0; led < leds.length; led += 2) {
      const x = leds[led]! - 0.5;
      const y = leds[led + 1]! - 0.5;
      positions[at++] = centres[2 * panel]! + (x * cos - y * sin) / columns;
      positions[at++] = centres[2 * panel + 1]! + (x * sin + y * cos) / rows;
    }
  }
  return positions;
}

/** Evenly along the path from its first corner. An open one ends on its last; a lone LED lies halfway. */
function pathPositions(count: number, corners: number[][], closed: boolean, size: Size): Float64Array {
  const path = (closed ? [...corners, corners[0]] : corners) as [number, number][];
  const legs = path.slice(1).map(([toX, toY], index) => {
    const [x, y] = path[index]!;
    const length = Math.hypot((toX - x) * (size.width || 1), (toY - y) * (size.height || 1));
    return { x, y, dx: toX - x, dy: toY - y, length };
  });
  const total = legs.reduce((sum, { length }) => sum + length, 0);
  const gaps = closed ? count : count - 1;
  const positions = new Float64Array(2 * count);
  for (let led = 0, leg = 0, passed = 0; led < count; led++) {
    const distance = total * (gaps > 0 ? led / gaps : 0.5);
    while (leg < legs.length - 1 && distance > passed + legs[leg]!.length) passed += legs[leg++]!.length;
    const { x, y, dx, dy, length } = legs[leg]!;
    const share = length > 0 ? (distance - passed) / length : 0;
    positions[2 * led] = x + dx * share;
    positions[2 * led + 1] = y + dy * share;
  }
  return positions;
}

/** On the largest circle that the region holds. */
function circlePositions({ count, startAngle }: LayoutOf<'arc' | 'ring'>, step: number, size: Size) {
  const radius = Math.min(size.width, size.height) / 2;
  const positions = new Float64Array(2 * count);
  for (let led = 0; led < count; led++) {
    const angle = ((startAngle + led * step) * Math.PI) / 180;
    positions[2 * led] = 0.5 + (radius * Math.sin(angle)) / (size.width || 1);
    positions[2 * led + 1] = 0.5 - (radius * Math.cos(angle)) / (size.height || 1);
  }
  return positions;
}
