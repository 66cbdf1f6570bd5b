import type { Size } from '../../engine/plan/plan.ts';
import { Refusal } from '../../engine/refusal.ts';
import { MAX_CANVAS_SIDE } from '../../engine/rig/schema.ts';
import { MAX_PICTURE_WIDTH } from '../contract/picture.ts';

const COMFORTABLE_SIDE = 512;

/** The width of a picture of the canvas. By default a small one grows by a whole factor, so its pixels stay square. */
export function pictureWidth({ width, height }: Size, wanted?: number): number {
  const factor = Math.max(1, Math.floor(COMFORTABLE_SIDE / Math.max(width, height)));
  if (wanted === undefined) return Math.min(MAX_PICTURE_WIDTH, width * factor);
  const widest = Math.floor((MAX_CANVAS_SIDE * width) / height);
  if (wanted <= widest) return wanted;
  const message = `At that width the picture would be over ${MAX_CANVAS_SIDE} pixels high`;
  throw new Refusal('LIMIT_EXCEEDED', `width: ${message}`, `Ask for ${widest} at most.`, [
    { path: 'width', message },
  ]);
}
