import type { Vector } from '../setups/setup.ts';
import type { XmlElement } from '../xml.ts';
import { kindOf, numberOf, sizesOf } from './attributes.ts';
import { customShape } from './custom.ts';
import { betweenEnds, inBox } from './placement.ts';

/** A model's nodes in channel order, in the layout's coordinates, where y runs up and z towards the viewer. */
export interface Shape {
  count: number;
  /** Nothing for a node that has a channel but no place. Left out where the kind's geometry is not read. */
  at?: (node: number) => Vector | undefined;
}

const SHAPES: [RegExp, (model: XmlElement) => Shape][] = [
  [/matrix/i, matrixShape],
  [/^single ?line/i, lineShape],
  [/^poly ?line/i, polylineShape],
  [/^custom/i, customShape],
  [/^tree/i, treeShape],
  [/^arches/i, archesShape],
];

export function shapeOf(model: XmlElement): Shape {
  const kind = kindOf(model);
  const shape = SHAPES.find(([pattern]) => pattern.test(kind))?.[1];
  if (shape) return shape(model);
  const [a, b, c] = sizesOf(model);
  if (/^window/i.test(kind)) return { count: a + 2 * b + c };
  if (/^image/i.test(kind)) return { count: 1 };
  return { count: /^(cube|spinner)/i.test(kind) ? a * b * c : a * b };
}

const startsRight = (model: XmlElement) => model.attributes.Dir === 'R';
/** How far along `count` evenly spaced things one is, from 0 to 1. */
const share = (index: number, count: number) => (count > 1 ? index / (count - 1) : 0.5);

/** Cells count from the bottom left. Each string starts on the same side, and zigzags through its strands. */
function strandGrid(model: XmlElement, vertical: boolean) {
  const [strings, nodes, folds] = sizesOf(model);
  const perString = Math.max(1, Math.min(folds, nodes));
  const [strands, length] = [strings * perString, Math.floor(nodes / perString)];
  const { StartSide = 'B', AlternateNodes, NoZigZag } = model.attributes;
  const [columns, rows] = vertical ? [strands, length] : [length, strands];
  const cellOf = (node: number): [number, number] => {
    const strand = Math.floor(node / length);
    let step = node % length;
    if (AlternateNodes === 'true') step = step * 2 < length ? step * 2 : (length - step) * 2 - 1;
    else if (NoZigZag !== 'true' && (strand % perString) % 2 === 1) step = length - 1 - step;
    const [column, row] = vertical ? [strand, step] : [step, strand];
    return [startsRight(model) ? columns - 1 - column : column, StartSide === 'B' ? row : rows - 1 - row];
  };
  return { columns, rows, cellOf };
}

function matrixShape(model: XmlElement): Shape {
  const vertical = kindOf(model) === 'Vert Matrix' || model.attributes.Vertical === 'true';
  const { columns, rows, cellOf } = strandGrid(model, vertical);
  const place = inBox(model);
  const at = (node: number) => {
    const [column, row] = cellOf(node);
    return place([column - Math.floor(columns / 2), row - Math.floor(rows / 2), 0]);
  };
  return { count: columns * rows, at };
}

function treeShape(model: XmlElement): Shape {
  const { columns, rows, cellOf } = strandGrid(model, model.attributes.StrandDir !== 'Horizontal');
  const count = columns * rows;
  if (numberOf(model, 'exportFirstStrand') > 1) return { count };
  const variant = kindOf(model).slice('Tree '.length);
  const isFlat = /flat|ribbon/i.test(variant) || numberOf(model, 'TreeType') > 0;
  const degrees = parseInt(variant) || numberOf(model, 'TreeDegrees', 360);
  const ratio = numberOf(model, 'TreeBottomTopRatio', 6) || 1;
  const [foot, tip] = ratio > 0 ? [1, 1 / ratio] : [-1 / ratio, 1];
  const start = numberOf(model, 'TreeRotation', 3) - degrees / 2;
  const twist = numberOf(model, 'TreeSpiralRotations') * 360;
  const place = inBox(model);
  const at = (node: number) => {
    const [column, row] = cellOf(node);
    const up = share(row, rows);
    if (isFlat) return place([(column + 0.5 - columns / 2) * (4 - 3.1 * up), (up - 0.5) * rows * 2, 0]);
    const around = column / (degrees < 350 && columns > 1 ? columns - 1 : columns);
    const angle = ((start + around * degrees + up * twist) * Math.PI) / 180;
    const radius = (rows / 1.2) * (foot + (tip - foot) * up);
    return place([radius * Math.sin(angle), (up - 0.5) * rows * 3, radius * Math.cos(angle)]);
  };
  return { count, at };
}

function lineShape(model: XmlElement): Shape {
  const [strings, nodes] = sizesOf(model);
  const place = betweenEnds(model);
  // A line that starts at its far end reverses each string where it lies.
  const slotOf = (node: number) => (startsRight(model) ? node + nodes - 1 - 2 * (node % nodes) : node);
  return { count: strings * nodes, at: (node) => place(share(slotOf(node), strings * nodes), 0) };
}

function archesShape(model: XmlElement): Shape {
  const [arches, nodes] = sizesOf(model);
  if (model.attributes.LayerSizes) return { count: nodes };
  const count = arches * nodes;
  const arc = (numberOf(model, 'Arc', numberOf(model, 'arc', 180)) * Math.PI) / 180;
  const height = numberOf(model, 'Height', 1) / (2 * arches);
  const place = betweenEnds(model);
  const at = (node: number) => {
    const slot = startsRight(model) ? count - 1 - node : node;
    const angle = (share(slot % nodes, nodes) - 0.5) * arc;
    const along = (Math.floor(slot / nodes) + (1 + Math.sin(angle)) / 2) / arches;
    return place(along, (Math.cos(angle) - Math.cos(arc / 2)) * height);
  };
  return { count, at };
}

/** Curved segments are taken as straight. */
function polylineShape(model: XmlElement): Shape {
  const { PointData = '', DropPattern = '1', Seg1 } = model.attributes;
  const values = PointData.split(',').map(Number);
  const place = inBox(model);
  const corners = Array.from({ length: Math.floor(values.length / 3) }, (_, index) =>
    place(values.slice(index * 3, index * 3 + 3) as Vector),
  );
  const lengths = corners
    .slice(1)
    .map((to, index) => Math.hypot(...to.map((value, axis) => value - corners[index]![axis]!)));
  const total = lengths.reduce((sum, length) => sum + length, 0);
  const [, nodes] = sizesOf(model);
  if (!(total > 0) || DropPattern !== '1') return { count: nodes };
  // Each segment either states its nodes, or gets them by its length.
  const shares = lengths.map((length, index) =>
    Seg1 ? Math.max(0, Math.floor(numberOf(model, `Seg${index + 1}`))) : (length / total) * nodes,
  );
  const count = Math.round(shares.reduce((sum, own) => sum + own, 0));
  const at = (node: number) => {
    let [segment, rest] = [0, (startsRight(model) ? count - 1 - node : node) + 0.5];
    while (rest > shares[segment]! && segment < shares.length - 1) rest -= shares[segment++]!;
    const [from, to] = [corners[segment]!, corners[segment + 1]!];
    return from.map((value, axis) => value + ((to[axis]! - value) * rest) / shares[segment]!) as Vector;
  };
  return { count, at };
}
