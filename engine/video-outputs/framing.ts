import type { Size } from '../plan/plan.ts';
import { MAX_VIDEO_PIXELS, type VideoOutput } from './schema.ts';

/** Whole canvas pixels, from the top left. */
export interface Crop extends Size {
  x: number;
  y: number;
}

export interface Framing {
  crop: Crop;
  /** Of the finished picture. */
  size: Size;
  /** What has to be drawn: no more pixels than the crop has. Enlarging comes later, and repeats them. */
  drawn: Size;
}

/** A side that is not given follows the region's shape, and both shrink if that makes too many pixels. */
export function framingOf(canvas: Size, wish: Pick<VideoOutput, 'region' | 'width' | 'height'>): Framing {
  const { region = { x: 0, y: 0, width: 1, height: 1 } } = wish;
  const [x, width] = span(region.x, region.width, canvas.width);
  const [y, height] = span(region.y, region.height, canvas.height);
  const largest = Math.sqrt(MAX_VIDEO_PIXELS / (width * height));
  const scale = Math.min(wish.width ? wish.width / width : wish.height ? wish.height / height : 1, largest);
  const scaled = (side: number) => Math.max(1, Math.round(side * scale));
  const size =
    wish.width && wish.height
      ? { width: wish.width, height: wish.height }
      : { width: scaled(width), height: scaled(height) };
  const drawn = { width: Math.min(size.width, width), height: Math.min(size.height, height) };
  return { crop: { x, y, width, height }, size, drawn };
}

/** Edges are rounded, not lengths, so that regions which meet share no pixel and leave none out. */
function span(start: number, length: number, pixels: number): [first: number, count: number] {
  const first = Math.min(Math.round(start * pixels), pixels - 1);
  return [first, Math.max(1, Math.min(Math.round((start + length) * pixels), pixels) - first)];
}
