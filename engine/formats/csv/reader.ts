import { Refusal } from '../../refusal.ts';
import type { Reader } from '../import/reader.ts';
import { readPatchList } from './patch-list.ts';
import { readPointList } from './point-list.ts';
import { findHeader, Table } from './table.ts';

/** Workbooks are among them so as to be refused with the fix. */
const EXTENSIONS = ['csv', 'tsv', 'xlsx', 'xls', 'ods', 'numbers'];
const PATCH_COLUMNS = ['type', 'universe', 'address', 'pixels', 'footprint', 'output', 'host'] as const;

export const csvReader: Reader = {
  format: 'CSV or TSV patch lists and point lists',
  accepts(file) {
    if (EXTENSIONS.includes(file.extension)) return true;
    return !file.zip && !/^\s*[<[{]/.test(file.text) && findHeader(file.text) !== undefined;
  },
  read(file) {
    if (/[\0\uFFFD]/.test(file.text)) {
      const row = file.text.slice(0, file.text.search(/[\0\uFFFD]/)).split('\n').length;
      throw new Refusal(
        'VALIDATION_FAILED',
        `Row ${row} is not UTF-8 text.`,
        'Save the table as "CSV UTF-8".',
      );
    }
    const table = new Table(file.text);
    const isPointList =
      table.has('x') && table.has('y') && !PATCH_COLUMNS.some((column) => table.has(column));
    const reading = isPointList ? readPointList(table, file.stem || 'Points') : readPatchList(table);
    const unread = table.unread.map((heading) => ({
      item: `Column "${heading.slice(0, 60)}"`,
      reason: 'It is not one of the columns that are read.',
    }));
    const notes =
      table.unitsRow === undefined ? [] : [`Row ${table.unitsRow + 1} is taken for units, and passed over.`];
    if (table.has('universe') && !table.has('address'))
      notes.push('No column holds addresses, so each fixture starts at channel 1 of its universe.');
    return { ...reading, notes, mayBePlan: true, unmapped: [...unread, ...reading.unmapped] };
  },
};
