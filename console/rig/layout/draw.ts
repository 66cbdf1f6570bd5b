import type { Box } from '../../../engine/rig/box-schema.ts';
import { carriedPoint, cornersOf, type Point } from './boxes.ts';
import type { Boxes, Placed, Placement } from './placement.ts';

/** A canvas pixel lies at `x + scale × its x` on the screen. */
export interface View extends Point {
  scale: number;
}

export interface Scene {
  placement: Placement;
  boxes: Boxes;
  selected: ReadonlySet<string>;
  view: View;
  /** Of the fixtures that are not selected too. */
  wiring: boolean;
}

/** A fixture in sight, with the map from its stored LEDs to the screen. */
interface Shown {
  fixture: Placed;
  box: Box;
  origin: Point;
  right: Point;
  down: Point;
  pitch: number;
  selected: boolean;
}

const VEIL = { level: 0, alpha: 0.62 };
/** A dark LED must show too. */
const LED = { level: 255, alpha: 0.1 };
const LARGEST_DOT = 28;
/** Lines cost far more than dots, and in such numbers tell nothing. */
const MOST_OUTLINES = 1500;
const MOST_WIRED_LEDS = 12_000;
const LEAST_WIRED_PITCH = 5;
const COLORS = { patched: '#ffffff59', unpatched: '#ffb454', selected: '#8aa4ff', first: '#4ade9c' };

function shownIn({ placement, boxes, selected, view }: Scene, width: number, height: number): Shown[] {
  const { scale } = view;
  const still = { origin: view, right: { x: scale, y: 0 }, down: { x: 0, y: scale } };
  const shown: Shown[] = [];
  for (const fixture of placement.fixtures) {
    const box = boxes.get(fixture.id) ?? fixture.box;
    const reach = (scale * (box.width + box.height)) / 2;
    const x = view.x + scale * (box.x + box.width / 2);
    const y = view.y + scale * (box.y + box.height / 2);
    if (x < -reach || y < -reach || x > width + reach || y > height + reach) continue;
    let { origin, right, down }: Pick<Shown, 'origin' | 'right' | 'down'> = still;
    if (box !== fixture.box) {
      const zero = carriedPoint({ x: 0, y: 0 }, fixture.box, box);
      const along = (unit: Point) => {
        const end = carriedPoint(unit, fixture.box, box);
        return { x: scale * (end.x - zero.x), y: scale * (end.y - zero.y) };
      };
      origin = { x: view.x + scale * zero.x, y: view.y + scale * zero.y };
      [right, down] = [along({ x: 1, y: 0 }), along({ x: 0, y: 1 })];
    }
    const pitch = fixture.pitch * Math.min(Math.hypot(right.x, right.y), Math.hypot(down.x, down.y));
    shown.push({ fixture, box, origin, right, down, pitch, selected: selected.has(fixture.id) });
  }
  return shown;
}

function ledAt({ fixture: { leds }, origin, right, down }: Shown, index: number): Point {
  const [x, y] = [leds[2 * index]!, leds[2 * index + 1]!];
  return { x: origin.x + x * right.x + y * down.x, y: origin.y + x * right.y + y * down.y };
}

/** A pixel of the veil, of which an LED covers `share`. */
function veilPixel(share: number): number {
  const alpha = VEIL.alpha + share * (LED.alpha - VEIL.alpha);
  const level = Math.round((share * LED.alpha * LED.level) / alpha);
  return (Math.round(255 * alpha) << 24) | (level * 0x010101);
}

const DOTS = Array.from({ length: LARGEST_DOT + 1 }, (_, size) =>
  Int32Array.from({ length: size * size }, (_, at) => {
    const distance = Math.hypot((at % size) + 0.5 - size / 2, Math.floor(at / size) + 0.5 - size / 2);
    const share = size < 3 ? 1 : Math.min(1, size / 2 + 0.5 - distance);
    return share > 0 ? veilPixel(share) : 0;
  }),
);

let veil: ImageData | undefined;

/** Darkens the picture below, except at each LED. So the LEDs move with the picture, and no frame is drawn twice. */
function drawVeil(context: CanvasRenderingContext2D, shown: Shown[], density: number): void {
  const { width, height } = context.canvas;
  if (veil?.width !== width || veil.height !== height) veil = new ImageData(width, height);
  const pixels = new Int32Array(veil.data.buffer).fill(veilPixel(0));
  for (const { fixture, origin, right, down, pitch } of shown) {
    const { leds } = fixture;
    const room = pitch * density;
    const size = Math.max(1, Math.min(LARGEST_DOT, room < 4 ? Math.ceil(room) : Math.round(0.76 * room)));
    const dot = DOTS[size]!;
    for (let at = 0; at < leds.length; at += 2) {
      const left = Math.round(density * (origin.x + leds[at]! * right.x + leds[at + 1]! * down.x) - size / 2);
      const top = Math.round(density * (origin.y + leds[at]! * right.y + leds[at + 1]! * down.y) - size / 2);
      if (!(left > -size && top > -size && left < width && top < height)) continue;
      const [from, to] = [Math.max(0, -left), Math.min(size, width - left)];
      for (let y = Math.max(0, -top), bottom = Math.min(size, height - top); y < bottom; y++) {
        for (let x = from; x < to; x++) {
          const pixel = dot[y * size + x]!;
          if (pixel !== 0) pixels[(top + y) * width + left + x] = pixel;
        }
      }
    }
  }
  context.putImageData(veil, 0, 0);
}

function drawOutlines(context: CanvasRenderingContext2D, shown: Shown[], view: View, color: string): void {
  if (shown.length > MOST_OUTLINES) return;
  context.beginPath();
  for (const { box } of shown) {
    const corners = cornersOf(box).map(
      ({ x, y }) => [view.x + view.scale * x, view.y + view.scale * y] as const,
    );
    context.moveTo(...corners[3]!);
    for (const corner of corners) context.lineTo(...corner);
  }
  context.strokeStyle = color;
  context.stroke();
}

/** A light line in a dark casing, which shows on a bright picture too. */
function strokeOverAnything(context: CanvasRenderingContext2D, color: string): void {
  Object.assign(context, { lineJoin: 'round', lineWidth: 3, strokeStyle: '#00000073' }).stroke();
  Object.assign(context, { lineWidth: 1, strokeStyle: color }).stroke();
}

/** Only the bends are drawn to, so a row is one line. */
function drawWire(context: CanvasRenderingContext2D, shown: Shown): void {
  const { leds } = shown.fixture;
  const bends = (at: number) =>
    !(
      Math.abs(leds[at - 2]! - 2 * leds[at]! + leds[at + 2]!) +
        Math.abs(leds[at - 1]! - 2 * leds[at + 1]! + leds[at + 3]!) <
      0.002
    );
  context.beginPath();
  for (let at = 0; at < leds.length; at += 2) {
    if (!bends(at)) continue;
    const { x, y } = ledAt(shown, at / 2);
    context.lineTo(x, y);
  }
  strokeOverAnything(context, shown.selected ? '#fff' : '#ffffffa6');
}

/** An arrowhead on the first LED, which points at the second. */
function drawStart(context: CanvasRenderingContext2D, shown: Shown): void {
  const [first, second] = [ledAt(shown, 0), ledAt(shown, 1)];
  const angle = Math.atan2(second.y - first.y, second.x - first.x) || 0;
  const size = shown.selected ? 12 : 9;
  context.beginPath();
  for (const turn of [0, 2.4, -2.4])
    context.lineTo(first.x + size * Math.cos(angle + turn), first.y + size * Math.sin(angle + turn));
  context.closePath();
  context.fillStyle = COLORS.first;
  context.fill();
  strokeOverAnything(context, '#fff');
}

export function drawScene(context: CanvasRenderingContext2D, scene: Scene, density: number): void {
  const shown = shownIn(scene, context.canvas.width / density, context.canvas.height / density);
  drawVeil(context, shown, density);
  context.setTransform(density, 0, 0, density, 0, 0);
  const chosen = shown.filter(({ selected }) => selected);
  const others = shown.filter(({ selected }) => !selected);
  const outline = (some: Shown[], color: string) => drawOutlines(context, some, scene.view, color);
  outline(
    others.filter(({ fixture }) => fixture.patched),
    COLORS.patched,
  );
  outline(
    others.filter(({ fixture }) => !fixture.patched),
    COLORS.unpatched,
  );
  outline(chosen, COLORS.selected);

  const ledsOf = (some: Shown[]) => some.reduce((sum, { fixture }) => sum + fixture.pixelCount, 0);
  for (const some of [scene.wiring ? others : [], chosen]) {
    const strings = some.filter(({ fixture }) => fixture.pixelCount > 1);
    if (strings.length > MOST_OUTLINES) continue;
    const clear = strings.filter(({ pitch }) => pitch >= LEAST_WIRED_PITCH && !scene.placement.sampled);
    if (clear.length === 1 || ledsOf(clear) <= MOST_WIRED_LEDS)
      for (const each of clear) drawWire(context, each);
    for (const each of strings)
      if (strings.length === 1 || (each.box.width + each.box.height) * scene.view.scale > 40)
        drawStart(context, each);
  }
}
