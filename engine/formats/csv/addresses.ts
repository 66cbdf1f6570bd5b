import { UNIVERSE_CHANNELS } from '../packets/protocol.ts';
import type { ReadOutput } from '../setups/setup.ts';
import { isBlank, nativeMark, wholeNumber } from './numbers.ts';
import type { Table } from './table.ts';

/** Without a universe, the address is absolute. */
export interface ListedAddress {
  universe?: number;
  address: number;
  onlyDdp?: string;
}

const PAIR = /^u?(\d+)\s*([/:.,])\s*(\d+)$/i;
const DATE = /^(\d+([-/.])\d+\2\d+|\d+[-. ]+\p{L}{3,9}\.?|\p{L}{3,9}[- ]\d+$)/u;
const USE_SLASHES = 'Format the column as text, and write addresses such as 2/17.';

/** Reads a row's Universe and Address. */
export function addressReader(table: Table): (row: number, output: ReadOutput) => ListedAddress | undefined {
  const hasUniverses = table.rows.some((row) => /^\d/.test(table.text(row, 'universe')));
  const isPadded = table.rows.some((row) => /^\d+[.,]0(?!00)\d\d$/.test(table.text(row, 'address')));

  return (row, { protocol, name, host }) => {
    const universe = wholeNumber(table, row, 'universe', 0);
    if (!table.has('address')) return universe === undefined ? undefined : { universe, address: 1 };
    if (isBlank(table.text(row, 'address'))) return undefined;
    const pair = readPair(table, row, isPadded);
    const disagreement = () =>
      table.refusal(
        row,
        'address',
        `is not in universe ${universe}, which the row names`,
        'Correct one of the two.',
      );
    if (pair) {
      if (universe !== undefined && universe !== pair.universe) throw disagreement();
      return pair;
    }

    const address = wholeNumber(table, row, 'address', 0)!;
    // Desks write 0 for a fixture that is not patched.
    if (address === 0) return undefined;
    if (universe === undefined) {
      if (!hasUniverses || protocol === 'ddp' || address > UNIVERSE_CHANNELS) return { address };
      const problem = 'is empty, while other rows name their universe';
      const refusal = table.refusal(row, 'universe', problem, 'Give every patched row its universe.');
      // Only the rig knows whether the row's output is one that has no universes.
      if (!protocol && (name ?? host)) return { address, onlyDdp: refusal.message };
      throw refusal;
    }
    if (address <= UNIVERSE_CHANNELS) return { universe, address };
    if (Math.ceil(address / UNIVERSE_CHANNELS) !== universe) throw disagreement();
    return { universe, address: ((address - 1) % UNIVERSE_CHANNELS) + 1 };
  };
}

/** Nothing for what is one number. `isPadded` says that the column has addresses such as 1.001. */
function readPair(table: Table, row: number, isPadded: boolean): ListedAddress | undefined {
  const text = table.text(row, 'address');
  const refusal = (problem: string) => table.refusal(row, 'address', problem, USE_SLASHES);
  const [, universe, mark, digits] = PAIR.exec(text) ?? [];
  if (!mark || !digits) {
    if (DATE.test(text)) throw refusal('looks like an address that a spreadsheet turned into a date');
    if (!/^[\d\s.,'’]+$/.test(text)) throw refusal('is not an address such as 17, 2/17 or 2.17');
    return undefined;
  }
  const address = Number(digits);
  if (mark === '.' || mark === ',') {
    if (address === 0) return undefined;
    if (digits.length === 3 && mark === ',' && nativeMark(table) !== ',') {
      if (address > UNIVERSE_CHANNELS) return undefined;
      throw refusal(`could be ${universe}/${address} or the absolute address ${universe}${digits}`);
    }
    const padded = Number(digits.padEnd(3, '0'));
    if (isPadded && padded !== address && padded <= UNIVERSE_CHANNELS) {
      throw refusal(`could be ${universe}/${address}, or ${universe}/${padded} with its last zeros dropped`);
    }
  }
  if (address < 1 || address > UNIVERSE_CHANNELS)
    throw refusal(`has a channel outside 1 to ${UNIVERSE_CHANNELS}`);
  return { universe: Number(universe), address };
}
