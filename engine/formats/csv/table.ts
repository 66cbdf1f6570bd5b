import { Refusal } from '../../refusal.ts';
import { Cells, firstRows } from './cells.ts';
import { meaningOf, type Column } from './columns.ts';
import { unguardText } from './spreadsheet-text.ts';

/** Commas come last, since in a list without a header they may be decimal marks. */
const DELIMITERS = ['\t', ';', '|', ','];
const ROWS_ABOVE_HEADER = 100;
/** Some tables have a row of units below the header. */
const UNIT = /^([([].*[)\]]|mm|cm|m|ft|in|px|-)$/i;
const NUMBER = /^[-+−]?[\d.,]+(e[-+]?\d+)?$/i;

interface Header {
  delimiter: string;
  headings: string[];
  /** Counted from 0. */
  firstRow: number;
  /** The file has no header, and the headings are those of a bare point list. */
  assumed?: true;
}

/** A CSV or TSV file whose columns are known by meaning. A row is its index in the file, from 0. */
export class Table {
  readonly delimiter: string;
  readonly hasHeader: boolean;
  /** The rows that hold data. */
  readonly rows: number[] = [];
  /** Headings of the columns that are not read. */
  readonly unread: string[] = [];
  readonly unitsRow?: number;
  readonly #cells: Cells;
  readonly #headings: string[];
  readonly #places = new Map<Column, number>();

  constructor(text: string) {
    const header = findHeader(text);
    if (!header) {
      throw new Refusal(
        'VALIDATION_FAILED',
        `None of the first ${ROWS_ABOVE_HEADER} rows is a header with two or more known columns.`,
        'Add a row that names the columns, such as Name, Type, Universe, Address, Pixels, X, Y, Output.',
      );
    }
    const { delimiter, headings, firstRow, assumed } = header;
    this.delimiter = delimiter;
    this.hasHeader = !assumed;
    this.#headings = headings;
    this.#cells = new Cells(text, delimiter);
    this.#placeColumns(firstRow);
    for (let row = firstRow; row < this.#cells.rowCount; row++) if (this.#holdsData(row)) this.rows.push(row);
    if (this.rows.length > 0 && this.#cells.filledIn(this.rows[0]!).every((cell) => UNIT.test(cell))) {
      this.unitsRow = this.rows.shift();
    }
    if (this.rows.length === 0) {
      throw new Refusal(
        'VALIDATION_FAILED',
        'The table has no rows below its header.',
        'Check that it is complete.',
      );
    }
  }

  has(column: Column): boolean {
    return this.#places.has(column);
  }

  /** Empty where the file lacks the column or the cell. */
  text(row: number, column: Column): string {
    const place = this.#places.get(column);
    return place === undefined ? '' : unguardText(this.#cells.at(row, place));
  }

  /** The text of a row that has only one cell, as a section heading or a footnote has. */
  loneText(row: number): string | undefined {
    const [first, second] = this.#cells.filledIn(row);
    return second === undefined ? first : undefined;
  }

  firstText(row: number): string {
    return this.#cells.filledIn(row)[0]!;
  }

  /** `problem` goes on from the cell's text, as in "is not a number". */
  refusal(row: number, column: Column, problem: string, hint: string): Refusal {
    const text = this.text(row, column).slice(0, 60);
    const place = `Row ${row + 1}, column "${this.#headings[this.#places.get(column)!]}"`;
    return new Refusal('VALIDATION_FAILED', `${place}: ${text ? `"${text}"` : 'the cell'} ${problem}.`, hint);
  }

  #placeColumns(rowNumber: number): void {
    const known = this.#headings.flatMap((heading, place) => {
      const meaning = meaningOf(heading);
      return meaning ? [{ ...meaning, heading, place }] : [];
    });
    for (const { column, rank, heading, place } of known.sort((a, b) => a.rank - b.rank)) {
      const rival = known.find((other) => other.place === this.#places.get(column));
      if (!rival) this.#places.set(column, place);
      else if (rival.rank === rank) {
        const both = `columns "${rival.heading}" (${rival.place + 1}) and "${heading}" (${place + 1})`;
        const detail = `Row ${rowNumber}: ${both} could each be the ${column}.`;
        throw new Refusal('VALIDATION_FAILED', detail, 'Rename or remove one of them.');
      }
    }
    const read = new Set(this.#places.values());
    for (const [place, heading] of this.#headings.entries()) {
      if (heading && !read.has(place)) this.unread.push(heading);
    }
  }

  #holdsData(row: number): boolean {
    const last = this.#cells.widthOf(row) - 1;
    if (last < 0) return false;
    // Printed lists repeat the header on each page.
    if (this.#headings.every((heading, place) => heading === this.#cells.at(row, place))) return false;
    if (last < this.#headings.length) return true;
    throw new Refusal(
      'VALIDATION_FAILED',
      `Row ${row + 1}, column ${last + 1}: "${this.#cells.at(row, last).slice(0, 60)}" lies beyond the ` +
        `${this.#headings.length} columns of the table, so the row's cells may have shifted.`,
      `Put quotes around any cell that contains "${this.delimiter}", or give the column a heading.`,
    );
  }
}

/** The header is the row, under any delimiter, that names the most known columns. */
export function findHeader(text: string): Header | undefined {
  const start = text.slice(0, 200_000);
  let best: Header | undefined;
  let bare: Header | undefined;
  let most = 1;
  for (const delimiter of DELIMITERS) {
    for (const [row, headings] of firstRows(start, delimiter, ROWS_ABOVE_HEADER).entries()) {
      const known = new Set(headings.flatMap((heading) => meaningOf(heading)?.column ?? [])).size;
      if (known > most) [best, most] = [{ delimiter, headings, firstRow: row + 1 }, known];
      const filled = headings.slice(0, headings.findLastIndex(Boolean) + 1);
      if (!bare && [2, 3].includes(filled.length) && filled.every((cell) => NUMBER.test(cell))) {
        bare = { delimiter, headings: ['X', 'Y', 'Z'].slice(0, filled.length), firstRow: row, assumed: true };
      }
    }
  }
  return best ?? bare;
}
