import type { Box } from '../../../engine/rig/box-schema.ts';

export interface Point {
  x: number;
  y: number;
}

interface Size {
  width: number;
  height: number;
}

export const CORNERS = [
  { x: -1, y: -1 },
  { x: 1, y: -1 },
  { x: 1, y: 1 },
  { x: -1, y: 1 },
];

const centreOf = ({ x, y, width, height }: Box) => ({ x: x + width / 2, y: y + height / 2 });

function turned({ x, y }: Point, degrees: number): Point {
  if (degrees === 0) return { x, y };
  const [cos, sin] = [Math.cos((degrees * Math.PI) / 180), Math.sin((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** From the centre of a box, along its own sides. */
function within(box: Box, { x, y }: Point): Point {
  const centre = centreOf(box);
  return turned({ x: x - centre.x, y: y - centre.y }, -box.rotation);
}

function outOf(box: Box, local: Point): Point {
  const [centre, { x, y }] = [centreOf(box), turned(local, box.rotation)];
  return { x: centre.x + x, y: centre.y + y };
}

export const cornersOf = (box: Box) =>
  CORNERS.map(({ x, y }) => outOf(box, { x: (x * box.width) / 2, y: (y * box.height) / 2 }));

export function holds(box: Box, point: Point, margin: number): boolean {
  const { x, y } = within(box, point);
  return Math.abs(x) <= box.width / 2 + margin && Math.abs(y) <= box.height / 2 + margin;
}

export function boundsOf(points: Iterable<Point>): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y } of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return {
    x: left,
    y: top,
    width: right - left,
    height: bottom - top,
    rotation: 0,
    flipX: false,
    flipY: false,
  };
}

/** What the handles of a selection hold. */
export const frameAround = (boxes: Box[]) =>
  boxes.length === 1 ? boxes[0]! : boundsOf(boxes.flatMap(cornersOf));

const ratio = (next: number, last: number) => (last > 0 ? next / last : 1);

/** Where a point goes when the box that it is in goes from one place to another. */
export function carriedPoint(point: Point, from: Box, to: Box): Point {
  const { x, y } = within(from, point);
  return outOf(to, { x: x * ratio(to.width, from.width), y: y * ratio(to.height, from.height) });
}

/** The same for a box inside a frame. Only a frame that is the box itself may change its proportions. */
export function carried(box: Box, from: Box, to: Box): Box {
  if (box === from) return to;
  const scale = from.width > from.height ? ratio(to.width, from.width) : ratio(to.height, from.height);
  const [width, height] = [box.width * scale, box.height * scale];
  const { x, y } = carriedPoint(centreOf(box), from, to);
  const rotation = box.rotation + to.rotation - from.rotation;
  return { ...box, x: x - width / 2, y: y - height / 2, width, height, rotation };
}

type Snap = (pixels: number) => number;

/** It is the outer edge that snaps, so a turned panel's LEDs meet the canvas's pixels too. */
export function moved(box: Box, by: Point, snap: Snap): Box {
  const { x, y } = boundsOf(cornersOf(box));
  return { ...box, x: box.x + snap(x + by.x) - x, y: box.y + snap(y + by.y) - y };
}

/** `grip` is a corner, which keeps the proportions, or the middle of a side. What lies opposite stays. */
export function resized(box: Box, grip: Point, by: Point, snap: Snap): Box {
  const pull = turned(by, -box.rotation);
  const least = (next: number, last: number) => Math.max(snap(next), Math.min(1, last));
  let { width, height } = box;
  if (grip.x !== 0 && grip.y !== 0) {
    const longer = Math.max(width, height);
    const growth = (grip.x * pull.x * width + grip.y * pull.y * height) / (width ** 2 + height ** 2 || 1);
    const scale = ratio(least(longer * (1 + growth), longer), longer);
    [width, height] = [width * scale, height * scale];
  } else if (grip.x !== 0) width = least(width + grip.x * pull.x, width);
  else height = least(height + grip.y * pull.y, height);
  const centre = outOf(box, {
    x: (grip.x * (width - box.width)) / 2,
    y: (grip.y * (height - box.height)) / 2,
  });
  return { ...box, x: centre.x - width / 2, y: centre.y - height / 2, width, height };
}

/** The turn that a drag about its centre gives a box, in steps of `step` degrees. */
export function turnedBy(box: Box, from: Point, to: Point, step: number): Box {
  const centre = centreOf(box);
  const angle = ({ x, y }: Point) => (Math.atan2(y - centre.y, x - centre.x) * 180) / Math.PI;
  return { ...box, rotation: Math.round((box.rotation + angle(to) - angle(from)) / step) * step };
}

/** In the middle of the canvas, `aspect` times as wide as high, and taking `share` of the room that there is. */
export function centredRegion(aspect: number, canvas: Size, share = 1) {
  const relative = (aspect * canvas.height) / canvas.width;
  const [width, height] = [share * Math.min(1, relative), share * Math.min(1, 1 / relative)];
  return { x: (1 - width) / 2, y: (1 - height) / 2, width, height };
}
