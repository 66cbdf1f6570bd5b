import type { Block } from '../formats/packets/protocol.ts';
import type { Destination } from './destination.ts';
import type { Output } from './output-schema.ts';

/** Consecutive LEDs on consecutive channels, which are counted as in `Block`. */
export interface Run {
  start: number;
  firstLed: number;
  ledCount: number;
  channelsPerPixel: number;
}

/** What one output sends. Both tables are in shared memory and in channel order. */
export interface Route {
  output: Output;
  destination: Destination;
  blocks: Int32Array;
  runs: Int32Array;
}

const BLOCK_FIELDS = ['start', 'length', 'channelsPerPixel'] as const;
const RUN_FIELDS = ['start', 'firstLed', 'ledCount', 'channelsPerPixel'] as const;

export function runEnd(run: Run): number {
  return run.start + run.ledCount * run.channelsPerPixel;
}

export function createRoute(output: Output, destination: Destination, blocks: Block[], runs: Run[]): Route {
  return { output, destination, blocks: toTable(blocks, BLOCK_FIELDS), runs: toTable(runs, RUN_FIELDS) };
}

export function readRoute(route: Route): { blocks: Block[]; runs: Run[] } {
  return { blocks: fromTable(route.blocks, BLOCK_FIELDS), runs: fromTable(route.runs, RUN_FIELDS) };
}

function toTable<Field extends string>(rows: Record<Field, number>[], fields: readonly Field[]): Int32Array {
  const bytes = rows.length * fields.length * Int32Array.BYTES_PER_ELEMENT;
  const table = new Int32Array(new SharedArrayBuffer(bytes));
  let at = 0;
  for (const row of rows) for (const field of fields) table[at++] = row[field];
  return table;
}

function fromTable<Field extends string>(table: Int32Array, fields: readonly Field[]) {
  const rows: Record<Field, number>[] = [];
  for (let at = 0; at < table.length;) {
    const row = {} as Record<Field, number>;
    for (const field of fields) row[field] = table[at++]!;
    rows.push(row);
  }
  return rows;
}
