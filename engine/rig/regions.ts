import type { Size } from '../plan/plan.ts';
import type { Region } from './layout-schema.ts';

/** A region in canvas pixels: its centre, its size, and the unit vectors along its own x and y. */
export interface Frame extends Size {
  x: number;
  y: number;
  rightX: number;
  rightY: number;
  downX: number;
  downY: number;
}

/** Keeps an LED on the edge of its region inside it. */
const INSET = 1e-7;

/** Each region lies inside the one before it. Turning is done in pixels, so it never shears. */
export function frameOf({ width, height }: Size, ...regions: (Region | undefined)[]): Frame {
  let frame = { x: width / 2, y: height / 2, width, height, rightX: 1, rightY: 0, downX: 0, downY: 1 };
  for (const region of regions) if (region) frame = inside(frame, region);
  return frame;
}

function inside(outer: Frame, { x, y, width, height, rotation = 0, flipX, flipY }: Region): Frame {
  const { rightX, rightY, downX, downY } = outer;
  const across = (x + width / 2 - 0.5) * outer.width;
  const down = (y + height / 2 - 0.5) * outer.height;
  const cos = Math.cos((rotation * Math.PI) / 180);
  const sin = Math.sin((rotation * Math.PI) / 180);
  const [signX, signY] = [flipX ? -1 : 1, flipY ? -1 : 1];
  return {
    x: outer.x + across * rightX + down * downX,
    y: outer.y + across * rightY + down * downY,
    width: width * outer.width,
    height: height * outer.height,
    rightX: signX * (cos * rightX + sin * downX),
    rightY: signX * (cos * rightY + sin * downY),
    downX: signY * (cos * downX - sin * rightX),
    downY: signY * (cos * downY - sin * rightY),
  };
}

/** From a layout's positions to canvas pixels. `pixels` may be `positions` itself. */
export function intoFrame(frame: Frame, positions: Float64Array, pixels: Float64Array): void {
  const { x, y, width, height, rightX, rightY, downX, downY } = frame;
  for (let at = 0; at < positions.length; at += 2) {
    const across = fromCentre(positions[at]!) * width;
    const down = fromCentre(positions[at + 1]!) * height;
    pixels[at] = x + across * rightX + down * downX;
    pixels[at + 1] = y + across * rightY + down * downY;
  }
}

function fromCentre(position: number): number {
  return (position < INSET ? INSET : position > 1 - INSET ? 1 - INSET : position) - 0.5;
}
