import type { Vector } from '../setups/setup.ts';
import type { XmlElement } from '../xml.ts';
import { inBox } from './placement.ts';
import type { Shape } from './shapes.ts';

type Cell = [node: number, row: number, column: number, layer: number];

/** A grid whose cells hold node numbers, from 1. A node in several cells is one LED, at their centre. */
export function customShape(model: XmlElement): Shape {
  const sums = new Map<number, [...Vector, cells: number]>();
  const [least, most] = [
    [Infinity, Infinity, Infinity],
    [-Infinity, -Infinity, -Infinity],
  ];
  let count = 0;
  for (const [node, row, column, layer] of cellsOf(model)) {
    if (!(node >= 1) || Number.isNaN(row + column + layer)) continue;
    const sum = sums.get(node) ?? [0, 0, 0, 0];
    [column, -row, -layer].forEach((value, axis) => {
      sum[axis]! += value;
      least[axis] = Math.min(least[axis]!, value);
      most[axis] = Math.max(most[axis]!, value);
    });
    sum[3]++;
    sums.set(node, sum);
    count = Math.max(count, node);
  }
  const place = inBox(model);
  const at = (node: number) => {
    const sum = sums.get(node + 1);
    return sum && place(least.map((low, axis) => sum[axis]! / sum[3] - (low + most[axis]!) / 2) as Vector);
  };
  return { count, at };
}

function* cellsOf({ attributes }: XmlElement): Generator<Cell> {
  const { CustomModel = '', CustomModelCompressed } = attributes;
  if (CustomModelCompressed) {
    for (const cell of CustomModelCompressed.split(';')) {
      const [node = NaN, row = NaN, column = NaN, layer = 0] = cell.split(',').map((text) => parseInt(text));
      yield [node, row, column, layer];
    }
    return;
  }
  for (const [layer, rows] of CustomModel.split('|').entries()) {
    for (const [row, cells] of rows.split(';').entries()) {
      for (const [column, cell] of cells.split(',').entries())
        if (cell) yield [parseInt(cell), row, column, layer];
    }
  }
}
