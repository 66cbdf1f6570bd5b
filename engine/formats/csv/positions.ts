import type { Vector } from '../setups/setup.ts';
import { lengthReader, type LengthReader } from './numbers.ts';
import type { Table } from './table.ts';

/** A table's X, Y and Z. Flat ones run as the canvas does, with Y down; with heights in Z, as in a drawing. */
export class Positions {
  readonly length: LengthReader;
  /** Whether all so far are canvas coordinates as they stand. */
  onCanvas = true;
  readonly #hasHeights: boolean;

  constructor(private readonly table: Table) {
    this.length = lengthReader(table);
    let first: number | undefined;
    this.#hasHeights =
      table.has('z') &&
      table.rows.some((row) => {
        const z = table.loneText(row) === undefined ? this.length(row, 'z') : undefined;
        return z !== undefined && z !== (first ??= z);
      });
  }

  at(row: number): Vector | undefined {
    const x = this.length(row, 'x');
    const y = this.table.has('y') ? this.length(row, 'y') : x && 0;
    if (x === undefined && y === undefined) return undefined;
    if (x === undefined || y === undefined) {
      throw this.table.refusal(
        row,
        x === undefined ? 'x' : 'y',
        'has no number',
        'Give both X and Y, or neither.',
      );
    }
    this.onCanvas &&= this.table.has('y') && !this.#hasHeights && x >= 0 && x <= 1 && y >= 0 && y <= 1;
    return this.#hasHeights ? [x, -(this.length(row, 'z') ?? 0), y] : [x, y, 0];
  }
}
