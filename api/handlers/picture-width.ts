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

const SHEET = { width: 1024, shape: 3 / 2, gap: 4 };

/** Arranges frames in a sheet of at most the wanted width. One frame is the whole picture. */
export function sheetLayout(canvas: Size, frames: number, wanted?: number) {
  if (frames === 1) return { columns: 1, frameWidth: pictureWidth(canvas, wanted), gap: 0 };
  const shape = canvas.width / canvas.height;
  const rows = Math.min(frames, Math.max(1, Math.round(Math.sqrt((frames * shape) / SHEET.shape))));
  const columns = Math.ceil(frames / rows);
  const room = Math.min(
    ((wanted ?? SHEET.width) + SHEET.gap) / columns - SHEET.gap,
    (MAX_PICTURE_WIDTH / rows) * shape,
  );
  const frameWidth = Math.max(1, Math.floor(room > canvas.width ? room - (room % canvas.width) : room));
  return { columns, frameWidth, gap: SHEET.gap };
}
