import { Refusal } from '../../refusal.ts';
import type { Reading } from '../import/reader.ts';
import type { Unmapped } from '../import/schema.ts';
import { checkSize, type ReadFixture } from '../setups/setup.ts';
import { wholeNumber } from './numbers.ts';
import { Positions } from './positions.ts';
import type { Table } from './table.ts';

/** One LED a row. Rows with the same name are one fixture, in the order of the file or of their indices. */
export function readPointList(table: Table, fileName: string): Reading {
  refuseHiddenIndex(table);
  const unmapped: Unmapped[] = [];
  const named = new Map<string, number[]>();
  for (const row of table.rows) {
    const lone = table.text(row, 'x') && table.text(row, 'y') ? undefined : table.loneText(row);
    if (lone !== undefined && /\p{L}/u.test(lone)) {
      unmapped.push({ item: `Row ${row + 1}`, reason: `"${lone.slice(0, 60)}" is not a point.` });
      continue;
    }
    const name = table.text(row, 'name') || fileName;
    if (!named.get(name)?.push(row)) named.set(name, [row]);
  }

  const positions = new Positions(table);
  let leds = 0;
  const fixtures = [...named].map(([name, rows]): ReadFixture => {
    const places = table.has('index') ? placesByIndex(table, rows, named.size > 1) : undefined;
    const count = places?.reduce((most, place) => Math.max(most, place + 1), 0) ?? rows.length;
    checkSize(named.size, (leds += count));
    const points = new Float64Array(count * 3).fill(NaN);
    rows.forEach((row, order) => {
      const position = positions.at(row);
      if (position) points.set(position, (places?.[order] ?? order) * 3);
    });
    return { name, type: { order: table.text(rows[0]!, 'order') || undefined }, points, address: 'next' };
  });
  return { fixtureTypes: [], fixtures, frame: positions.onCanvas ? 'canvas' : undefined, unmapped };
}

/** Indices count from 0 if one is 0, and otherwise from 1; among several fixtures, from each one's lowest. */
function placesByIndex(table: Table, rows: number[], isOneOfSeveral: boolean): number[] {
  const seen = new Map<number, number>();
  let lowest = isOneOfSeveral ? Infinity : 1;
  for (const row of rows) {
    const index = wholeNumber(table, row, 'index', 0);
    if (index === undefined || seen.has(index)) {
      const problem = index === undefined ? 'is empty' : `is also the index of row ${seen.get(index)! + 1}`;
      throw table.refusal(row, 'index', problem, 'Give each LED its own index.');
    }
    seen.set(index, row);
    lowest = Math.min(lowest, index);
  }
  return [...seen.keys()].map((index) => index - lowest);
}

function refuseHiddenIndex(table: Table): void {
  if (table.hasHeader || !table.has('z') || table.rows.length < 3) return;
  const countsFrom = (first: number) =>
    table.rows.every((row, order) => table.text(row, 'x') === `${first + order}`);
  if (!countsFrom(0) && !countsFrom(1)) return;
  const detail = `Row ${table.rows[0]! + 1}, column 1 counts upwards, so the columns could be Index, X, Y or X, Y, Z.`;
  throw new Refusal('VALIDATION_FAILED', detail, 'Add a header row that names them.');
}
