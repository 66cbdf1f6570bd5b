import { protocolNamed, type ReadOutput } from '../setups/setup.ts';
import { isBlank, wholeNumber } from './numbers.ts';
import type { Table } from './table.ts';

const IP_ADDRESS = /^(\d+\.\d+\.\d+\.\d+)(:\d+)?$/;

/** Reads each row's output, from the top down. People give a controller's host on its first row only. */
export function outputReader(table: Table): (row: number) => ReadOutput {
  const above = new Map<string | undefined, ReadOutput>();
  return (row) => {
    const output = outputIn(table, row);
    const { name, id, host, protocol } = output;
    if (name === undefined || id !== undefined) return output;
    const known = above.get(name.toLowerCase());
    if (known && host === undefined && known.protocol === (protocol ?? known.protocol)) return known;
    if (host !== undefined || protocol !== undefined) above.set(name.toLowerCase(), output);
    return output;
  };
}

function outputIn(table: Table, row: number): ReadOutput {
  const protocolText = table.text(row, 'protocol');
  const protocol = protocolNamed(protocolText);
  if (!protocol && !isBlank(protocolText) && !/^dmx/i.test(protocolText)) {
    throw table.refusal(
      row,
      'protocol',
      'is not a protocol that Ledloom sends',
      'Write Art-Net, sACN or DDP.',
    );
  }
  const name = table.text(row, 'output') || undefined;
  const destination = isBlank(table.text(row, 'host'))
    ? IP_ADDRESS.exec(name ?? '')?.[0]
    : table.text(row, 'host');
  const [, host = destination, port] = /^([^:]+):(\d+)$/.exec(destination ?? '') ?? [];
  return {
    name,
    protocol,
    host,
    port: wholeNumber(table, row, 'port', 1) ?? (port ? Number(port) : undefined),
    id: table.text(row, 'outputId') || undefined,
    splitPixels: /^(yes|true|1)$/i.test(table.text(row, 'splitPixels')) || undefined,
    // So that 529 and 2/17 are the same address, whatever the protocol.
    firstUniverse: 1,
  };
}
