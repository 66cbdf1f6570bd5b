import type { Size } from '../plan/plan.ts';
import { cellsOf, layoutPositions } from './layouts.ts';
import type { Mounted } from './mounting.ts';
import { spanOf } from './projection.ts';
import { frameOf, intoFrame } from './regions.ts';

/** Enough neighbours to tell how far apart the LEDs of a string are. */
const SPACING_SAMPLES = 255;

/** Where each pixel hangs: x, y, x, y… in canvas pixels, which may lie off the canvas, or NaN for no place. */
export function canvasPositions({ fixture, layout, groupRegion, pixelCount }: Mounted, canvas: Size) {
  const frame = frameOf(canvas, groupRegion, fixture.region);
  const places = layoutPositions(layout, frame);
  const pixels = layout.kind === 'points' ? new Float64Array(2 * pixelCount) : places;
  intoFrame(frame, places, pixels);
  if (places.length === 2 * pixelCount) return pixels;
  // One place stands for all the emitters of a lamp.
  return Float64Array.from({ length: 2 * pixelCount }, (_, at) => pixels[at % 2]!);
}

/** The size in canvas pixels of the area that each pixel stands for: its cell, or the room to its neighbours. */
export function pixelArea(mounted: Mounted, canvas: Size, positions: Float64Array): Size {
  const { fixture, layout, groupRegion } = mounted;
  const frame = frameOf(canvas, groupRegion, fixture.region);
  const fillsRegion = mounted.pixelCount === 1 && fixture.layout === undefined;
  const cells = fillsRegion ? { columns: 1, rows: 1 } : cellsOf(layout);
  if (cells) {
    const [across, down] = [frame.width / cells.columns, frame.height / cells.rows];
    return {
      width: Math.hypot(across * frame.rightX, down * frame.downX),
      height: Math.hypot(across * frame.rightY, down * frame.downY),
    };
  }
  const along = typicalGap(positions);
  // In a list that jumps about, the next LED on the wire is no neighbour; the LEDs' density says more.
  const box = (spanOf(positions, 0, 2).length + along) * (spanOf(positions, 1, 2).length + along);
  const side = Math.min(along, Math.sqrt(box / mounted.pixelCount) || 0);
  return { width: side, height: side };
}

function typicalGap(positions: Float64Array): number {
  const stride = 2 * Math.ceil(positions.length / 2 / SPACING_SAMPLES);
  const gaps: number[] = [];
  for (let at = 2; at < positions.length; at += stride) {
    const gap = Math.hypot(positions[at]! - positions[at - 2]!, positions[at + 1]! - positions[at - 1]!);
    if (gap > 0) gaps.push(gap);
  }
  return gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? 0;
}
