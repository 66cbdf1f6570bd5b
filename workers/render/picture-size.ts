import type { Size } from '../../engine/plan/plan.ts';

/** The canvas's shape at that width. It is never enlarged, as the canvas has no more detail to give. */
export function pictureSize(canvas: Size, wantedWidth: number): Size {
  const width = Math.min(wantedWidth, canvas.width);
  return { width, height: Math.max(1, Math.round((width * canvas.height) / canvas.width)) };
}
