import Papa from 'papaparse';
import { Refusal } from '../../refusal.ts';
import { MAX_LAYOUT_POINTS } from '../../rig/points-schema.ts';
import { countIn } from '../count.ts';

const MAX_ROWS = MAX_LAYOUT_POINTS;
const CHUNK_CHARACTERS = 65_536;

/** Trimming the cells takes care of carriage returns, also where only some lines have one. */
const newlineOf = (text: string) => (text.includes('\n') ? '\n' : '\r');

/** The parser takes a quote after a space as text. */
function clean(cell: string): string {
  const text = cell.trim();
  const isQuoted = cell.startsWith(' ') && text.length > 1 && text.startsWith('"') && text.endsWith('"');
  return isQuoted ? text.slice(1, -1).replaceAll('""', '"') : text;
}

export function firstRows(text: string, delimiter: string, count: number): string[][] {
  const { data } = Papa.parse<string[]>(text, { delimiter, preview: count, newline: newlineOf(text) });
  return data.map((row) => row.map(clean));
}

/** All cells of a text, trimmed and end to end: a million arrays would double the time that reading takes. */
export class Cells {
  readonly #cells: string[] = [];
  readonly #starts = [0];

  constructor(text: string, delimiter: string) {
    // The parser would take a space after the very last quote for a fault.
    const rows = text.trimEnd();
    const newline = newlineOf(text);
    if (countIn(rows, newline) >= MAX_ROWS) {
      throw new Refusal('LIMIT_EXCEEDED', `The table has over ${MAX_ROWS} rows.`, 'Split the file.');
    }
    const chunk = (results: Papa.ParseResult<string[]>) => this.#add(results);
    // The typings allow chunks only for files and streams, though the parser cuts up text as well.
    const config = { delimiter, newline, chunkSize: CHUNK_CHARACTERS, chunk };
    Papa.parse(rows, config as Papa.ParseConfig);
  }

  get rowCount(): number {
    return this.#starts.length - 1;
  }

  /** Up to the row's last cell that is not empty. */
  widthOf(row: number): number {
    return this.#starts[row + 1]! - this.#starts[row]!;
  }

  at(row: number, place: number): string {
    return place < this.widthOf(row) ? this.#cells[this.#starts[row]! + place]! : '';
  }

  filledIn(row: number): string[] {
    return this.#cells.slice(this.#starts[row], this.#starts[row + 1]).filter(Boolean);
  }

  #add({ data, errors }: Papa.ParseResult<string[]>): void {
    // A row that the chunk cuts through comes again in the next.
    const broken = errors.find(({ row = 0 }) => row < data.length);
    if (broken) {
      throw new Refusal(
        'VALIDATION_FAILED',
        `Row ${this.rowCount + (broken.row ?? 0) + 1}: a cell starts with a quote that does not close at its end.`,
        'Close the quote. Inside a quoted cell, write a quote twice.',
      );
    }
    for (const row of data) {
      const start = this.#cells.length;
      for (const cell of row) this.#cells.push(clean(cell));
      while (this.#cells.length > start && this.#cells.at(-1) === '') this.#cells.pop();
      this.#starts.push(this.#cells.length);
    }
  }
}
