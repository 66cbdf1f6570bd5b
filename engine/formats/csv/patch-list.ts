import Papa from 'papaparse';
import type { Reading } from '../import/reader.ts';
import type { Unmapped } from '../import/schema.ts';
import { checkSize, OutputList, type ReadFixture } from '../setups/setup.ts';
import { addressReader } from './addresses.ts';
import type { Column } from './columns.ts';
import { wholeNumber } from './numbers.ts';
import { outputReader } from './outputs.ts';
import { Positions } from './positions.ts';
import type { Table } from './table.ts';

const TOTAL = /^(grand |sub-?)?(totals?|sum)( pixels| leds| channels)?:?$/i;
/** In canvases. Anything larger is in some other unit. */
const LARGEST_REGION = 100;

/** One fixture a row. */
export function readPatchList(table: Table): Reading {
  checkSize(table.rows.length, 0);
  const unmapped: Unmapped[] = [];
  const fixtures: ReadFixture[] = [];
  const list = new OutputList();
  const positions = new Positions(table);
  const addressOf = addressReader(table);
  const outputOf = outputReader(table);
  const hasAddresses = table.has('address') || table.has('universe');

  for (const row of table.rows) {
    const source = `Row ${row + 1}`;
    const text = (column: Column) => table.text(row, column) || undefined;
    const aside = asideIn(table, row);
    if (aside !== undefined) {
      unmapped.push({
        item: source,
        reason: `"${aside.slice(0, 60)}" is a heading, note or total, not a fixture.`,
      });
      continue;
    }
    const output = outputOf(row);
    const footprint = wholeNumber(table, row, 'footprint', 1);
    fixtures.push({
      name: text('name') ?? `${text('type') ?? 'Fixture'} ${fixtures.length + 1}`,
      source,
      type: {
        name: text('type'),
        manufacturer: text('manufacturer'),
        mode: text('mode'),
        order: text('order'),
        footprint,
      },
      pixels: wholeNumber(table, row, 'pixels', 1),
      position: positions.at(row),
      width: positions.length(row, 'width'),
      height: positions.length(row, 'height'),
      output: list.indexOf(output),
      ...(hasAddresses ? addressOf(row, output) : { address: 'next' }),
      groups: namesIn(text('group')),
      tags: namesIn(text('tags')),
    });
  }
  const isHuge = fixtures.some(({ width = 0, height = 0 }) => Math.hypot(width, height) > LARGEST_REGION);
  const frame = positions.onCanvas && !isHuge ? 'canvas' : undefined;
  return { fixtureTypes: [], fixtures, outputs: list.outputs, frame, unmapped };
}

/** The text of a row that is no fixture. */
function asideIn(table: Table, row: number): string | undefined {
  const lone = table.loneText(row);
  if (lone !== undefined) return lone === table.text(row, 'address') && /^\d/.test(lone) ? undefined : lone;
  // The last row may add up every column, addresses too.
  const isPatched = /^u?\d/i.test(table.text(row, 'address')) && row !== table.rows.at(-1);
  const first = table.firstText(row);
  return TOTAL.test(first) && !isPatched && ['', first].includes(table.text(row, 'type')) ? first : undefined;
}

/** Several names in one cell are a little table row of their own. */
function namesIn(text: string | undefined): string[] | undefined {
  if (text === undefined) return undefined;
  const names = Papa.parse<string[]>(text, { delimiter: ',' }).data.flat();
  return names.map((name) => name.trim()).filter(Boolean);
}
