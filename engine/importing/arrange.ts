import type { ReadFixture, SetupDetails } from '../formats/setups/setup.ts';
import type { Size } from '../plan/plan.ts';
import { Refusal } from '../refusal.ts';
import type { Layout, Region } from '../rig/layout-schema.ts';
import { spanOf } from '../rig/projection.ts';
import type { MatchedType } from './match-type.ts';

export interface Place {
  layout?: Layout;
  region?: Region;
}

/** A centre and a size, in the plane from which the file is viewed. */
interface Box extends Size {
  x: number;
  y: number;
  rotation?: number;
}

interface Item {
  read: ReadFixture;
  matched: MatchedType;
  place: Place;
}

const FARTHEST = 1e9;

/** Gives each fixture its layout and its region of the canvas. */
export function arrange(
  fixtures: ReadFixture[],
  types: MatchedType[],
  file: SetupDetails,
  canvas: Size,
  notes: string[],
): Place[] {
  const items = fixtures.map((read, index): Item => {
    const matched = types[index]!;
    return {
      read,
      matched,
      place: matched.type.pixel ? { layout: { kind: 'strip', count: matched.pixels } } : {},
    };
  });
  const spaces = new Map<string | undefined, Item[]>();
  const loose: Item[] = [];
  for (const item of items) {
    const { points, position, space } = item.read;
    if (!position && !points?.some(Number.isFinite)) loose.push(item);
    else if (spaces.has(space)) spaces.get(space)!.push(item);
    else spaces.set(space, [item]);
  }
  for (const together of spaces.values()) fit(together, file, canvas, notes);
  spreadOut(loose);
  if (loose.length > 0)
    notes.push(`${loose.length} fixtures have no position, so they share the canvas in the file's order.`);
  const rows = items.filter(({ read, matched }) => !read.points && matched.type.pixel && matched.pixels > 1);
  if (rows.length > 0)
    notes.push(`${rows.length} fixtures have pixels but no shape, so each is a strip from left to right.`);
  return items.map(({ place }) => place);
}

function fit(items: Item[], { frame, mayBePlan }: SetupDetails, canvas: Size, notes: string[]): void {
  const spans = items.map(({ read }) => spansOf(read));
  const boxesFrom = (top: boolean) =>
    spans.map(([x, y, z]): Box => ({
      x: x.centre,
      y: top ? -z.centre : y.centre,
      width: x.length,
      height: (top ? z : y).length,
    }));
  const [front, above] = [boxesFrom(false), boxesFrom(true)];
  const top = mayBePlan === true && around(above).height > around(front).height;
  if (top)
    notes.push('The positions spread further in depth than in height, so the canvas shows them from above.');
  const boxes = top ? above : front;
  const pitch = pitchOf(around(boxes), items.length);

  items.forEach(({ read, matched, place }, index) => {
    const box = boxes[index]!;
    if (read.points) {
      if (matched.type.pixel)
        place.layout = pointsLayout(read.points, spans[index]![2].length > 0 || top, top);
      return;
    }
    const size = read.axis && matched.type.size;
    const room = (centre: number) =>
      frame === 'canvas' ? Math.min(pitch, 2 * centre, 2 - 2 * centre) : pitch;
    box.width = Math.abs(read.width ?? size?.width ?? room(box.x));
    box.height = Math.abs(read.height ?? size?.height ?? room(box.y));
    if (read.axis && matched.pixels > 1) {
      box.rotation = Math.round(
        (Math.atan2(top ? -read.axis[2] : read.axis[1], read.axis[0]) * 180) / Math.PI,
      );
    }
  });

  const view =
    frame === 'canvas'
      ? { x: 0.5, y: 0.5, width: 1, height: 1 }
      : widened(frameOf(items, boxes, frame), canvas);
  boxes.forEach(({ x, y, width, height, rotation }, index) => {
    items[index]!.place.region = {
      x: tidy(0.5 + (x - width / 2 - view.x) / view.width),
      y: tidy(0.5 + (y - height / 2 - view.y) / view.height),
      width: tidy(width / view.width),
      height: tidy(height / view.height),
      ...(rotation ? { rotation } : {}),
    };
  });
}

const tidy = (value: number) => Math.round(value * 1e12) / 1e12 + 0;

function spansOf({ name, points, position, width = 0, height = 0 }: ReadFixture) {
  const values = points ?? Float64Array.from(position!);
  const spans = [spanOf(values, 0, 3), spanOf(values, 1, 3), spanOf(values, 2, 3)] as const;
  const reach = spans.reduce(
    (sum, { centre, length }) => sum + Math.abs(centre) + length,
    Math.hypot(width, height),
  );
  if (reach < FARTHEST) return spans;
  throw new Refusal(
    'VALIDATION_FAILED',
    `"${name}" has coordinates beyond ${FARTHEST}.`,
    'Correct its position.',
  );
}

/** The file's own numbers are kept, so 3D points can be given another projection later. */
function pointsLayout(xyz: Float64Array, isDeep: boolean, top: boolean): Layout {
  if (isDeep) {
    return {
      kind: 'points',
      points: { dimensions: 3, coordinates: xyz },
      projection: top ? 'top' : 'front',
      fit: 'stretch',
    };
  }
  const coordinates = new Float64Array((xyz.length / 3) * 2);
  for (let at = 0; at < coordinates.length; at++) coordinates[at] = xyz[at + (at >> 1)]!;
  return { kind: 'points', points: { dimensions: 2, coordinates }, fit: 'stretch' };
}

function around(boxes: Box[]): Box {
  const corners = new Float64Array(boxes.length * 4);
  boxes.forEach(({ x, y, width, height, rotation = 0 }, index) => {
    const [cos, sin] = [
      Math.abs(Math.cos((rotation * Math.PI) / 180)),
      Math.abs(Math.sin((rotation * Math.PI) / 180)),
    ];
    const [across, down] = [(width * cos + height * sin) / 2, (width * sin + height * cos) / 2];
    corners.set([x - across, y - down, x + across, y + down], index * 4);
  });
  const [across, down] = [spanOf(corners, 0, 2), spanOf(corners, 1, 2)];
  return { x: across.centre, y: down.centre, width: across.length, height: down.length };
}

/** The usual distance between neighbours, which is the size of a fixture that states none. */
function pitchOf({ width, height }: Size, count: number): number {
  return Math.max(Math.sqrt((width * height) / count), Math.max(width, height) / Math.max(1, count - 1)) || 1;
}

function frameOf(items: Item[], boxes: Box[], frame: [number, number, number, number] | undefined): Box {
  if (frame) {
    const [left, top, right, bottom] = frame;
    return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
  }
  // Whole numbers count cells, and an LED lies in the middle of its cell.
  const isCells = items.every(({ read }) => read.points?.every((value) => !(value % 1)));
  const all = around(boxes);
  return isCells ? { ...all, width: all.width + 1, height: all.height + 1 } : all;
}

/** To the canvas's proportions, so that what is round in the file stays round. */
function widened(box: Box, canvas: Size): Box {
  const unitsPerPixel = Math.max(box.width / canvas.width, box.height / canvas.height) || 1;
  return { ...box, width: unitsPerPixel * canvas.width, height: unitsPerPixel * canvas.height };
}

/** Strips lie one below another, and lamps side by side. Many or mixed ones fill a grid. */
function spreadOut(items: Item[]): void {
  const pixels = items.reduce((sum, { matched }) => sum + matched.pixels, 0);
  const isRowOfLamps = pixels === items.length && pixels <= 32;
  const columns = isRowOfLamps ? pixels : Math.max(1, Math.round(items.length / Math.sqrt(pixels)));
  const rows = Math.ceil(items.length / columns);
  items.forEach(({ place }, index) => {
    const [x, y] = [(index % columns) / columns, Math.floor(index / columns) / rows];
    place.region = { x: tidy(x), y: tidy(y), width: tidy(1 / columns), height: tidy(1 / rows) };
  });
}
