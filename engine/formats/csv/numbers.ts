import type { Column } from './columns.ts';
import type { Table } from './table.ts';

type Mark = '.' | ',';

const LENGTH_COLUMNS = ['x', 'y', 'z', 'width', 'height'] as const;
/** 1.234 and 1,234: three decimals, or a thousand and more. */
const AMBIGUOUS = /^[-+]?[1-9]\d{0,2}[.,]\d{3}$/;
const PLAIN = /^[-+]?(\d+([.,]\d*)?|[.,]\d+)(e[-+]?\d+)?$/i;
/** The usual form, which a million rows should not wait for. */
const WITH_POINT = /^-?\d+(\.\d+)?$/;
const GROUPED = /^([-+]?\d{1,3}([., '’])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
const BLANK = /^([-–—]|n\/?a|none|null)?$/i;

export function isBlank(text: string): boolean {
  return BLANK.test(text);
}

/** NaN unless it is a number. `mark` is asked only where the text allows two readings. */
function parseNumber(written: string, mark: () => Mark): number {
  if (WITH_POINT.test(written) && (!AMBIGUOUS.test(written) || mark() === '.')) return Number(written);
  const text = PLAIN.test(written) ? written : written.normalize('NFKC').replace('−', '-');
  const isPlain = AMBIGUOUS.test(text) ? text.includes(mark()) : PLAIN.test(text);
  if (isPlain) return Number(text.replace(',', '.'));
  const [, whole, , fraction = '0'] = GROUPED.exec(text) ?? [];
  return whole ? Number(`${whole.replace(/[^-\d]/g, '')}.${fraction}`) : NaN;
}

export function wholeNumber(table: Table, row: number, column: Column, least: number): number | undefined {
  const text = table.text(row, column);
  if (isBlank(text)) return undefined;
  const value = parseNumber(text, () => {
    const native = nativeMark(table);
    if (text.endsWith(`${native}000`)) {
      const problem = `could be ${parseInt(text)} or ${parseInt(text) * 1000}`;
      throw table.refusal(row, column, problem, 'Write it with digits only.');
    }
    return text.includes(',') ? '.' : ',';
  });
  if (Number.isSafeInteger(value) && value >= least) return value;
  throw table.refusal(
    row,
    column,
    `is not a whole number from ${least} up`,
    'Correct it, or leave it empty.',
  );
}

export type LengthReader = (row: number, column: (typeof LENGTH_COLUMNS)[number]) => number | undefined;

/** Reads coordinates and sizes, with the decimal mark that the table's other numbers show. */
export function lengthReader(table: Table): LengthReader {
  let mark: Mark | undefined;
  return (row, column) => {
    const text = table.text(row, column);
    const value = parseNumber(text, () => (mark ??= decimalMark(table, row, column)));
    if (Number.isFinite(value)) return value;
    if (isBlank(text)) return undefined;
    throw table.refusal(row, column, 'is not a number', 'Write a number such as 1.5, with no unit.');
  };
}

/** Spreadsheets separate with semicolons where the comma is the decimal mark. */
export function nativeMark(table: Table): Mark {
  return table.delimiter === ';' ? ',' : '.';
}

/** For the first ambiguous number, which is in this row and column. */
function decimalMark(table: Table, row: number, column: Column): Mark {
  let hasBareNumbers = false;
  for (const other of table.rows) {
    for (const length of LENGTH_COLUMNS) {
      const text = table.text(other, length);
      const mark = /^[^.,]*([.,])[^.,]*$|\d([.,])\d+[.,]\d+$/.exec(text);
      if (!mark) hasBareNumbers ||= /[1-9]/.test(text);
      else if (mark[2]) return mark[2] === '.' ? ',' : '.';
      else if (PLAIN.test(text) && !AMBIGUOUS.test(text)) return mark[1] as Mark;
    }
  }
  const text = table.text(row, column);
  const written = text.includes(',') ? ',' : '.';
  // Where every number has three digits after its mark, they are decimals.
  if (written === nativeMark(table) || !hasBareNumbers) return written;
  const problem = `could be ${text.replace(',', '.')} or ${text.replace(written, '')}`;
  throw table.refusal(
    row,
    column,
    problem,
    'Save the numbers without thousands separators, or with four decimals.',
  );
}
