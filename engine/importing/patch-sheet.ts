import Papa from 'papaparse';
import { guardText } from '../formats/csv/spreadsheet-text.ts';
import { PROTOCOLS } from '../formats/packets/protocols.ts';
import { eachInSlices } from '../pacer.ts';
import { addressOf } from '../rig/addressing.ts';
import { channelMapOf, type MappedFixture } from '../rig/channel-map.ts';
import { frameOf } from '../rig/regions.ts';
import { runEnd } from '../rig/routes.ts';
import type { Rig } from '../rig/schema.ts';

/** Makes spreadsheets read the file as UTF-8. */
const BYTE_ORDER_MARK = '\uFEFF';

// prettier-ignore
const HEADER = [
  'Name', 'Type', 'Mode', 'Colour order', 'Pixels', 'Footprint', 'Output', 'Protocol', 'Host', 'UDP port',
  'Universe', 'Address', 'Last channel', 'X', 'Y', 'Width', 'Height', 'Groups', 'Tags', 'Split pixels', 'Output ID',
];

/** One row per fixture, in the rig's order, under headings that the CSV import reads. */
export async function patchSheet(rig: Rig): Promise<string> {
  const groups = new Map<string, string[]>();
  for (const { name, fixtures } of rig.groups) {
    for (const id of fixtures) groups.getOrInsert(id, []).push(name);
  }
  const lines = [lineOf(HEADER)];
  await eachInSlices(channelMapOf(rig).fixtures, (mapped) => {
    const cells = cellsOf(mapped, rig, groups.get(mapped.mounted.fixture.id));
    lines.push(lineOf(cells.map((cell) => (typeof cell === 'string' ? guardText(cell) : cell))));
  });
  return BYTE_ORDER_MARK + lines.join('');
}

/** A spreadsheet that splits at semicolons must not find the start of a formula inside a name. */
const quotes = (cell: unknown) => typeof cell === 'string' && /[;\t]/.test(cell);
const lineOf = (cells: unknown[]) => `${Papa.unparse([cells], { quotes })}\r\n`;

function cellsOf({ mounted, output, runs }: MappedFixture, { canvas }: Rig, groups: string[] | undefined) {
  const { fixture, mode, pixelCount, units, personality, groupRegion } = mounted;
  const { x, y, width, height } = frameOf(canvas, groupRegion, fixture.region);
  const share = (pixels: number, side: number) => Number((pixels / side).toFixed(6));
  const list = (names: string[] | undefined) => names && Papa.unparse([names]);
  const last = output && addressOf(runEnd(runs.at(-1)!) - 1, output);
  // prettier-ignore
  return [
    fixture.name, fixture.type, mode.name, fixture.order, pixelCount, units * personality.channels.length,
    output?.name, output && PROTOCOLS[output.protocol].label, output?.host, output?.port,
    fixture.patch?.universe, fixture.patch?.address,
    last?.universe === undefined ? last?.address : `U${last.universe}/${last.address}`,
    share(x, canvas.width), share(y, canvas.height), share(width, canvas.width), share(height, canvas.height),
    list(groups), list(fixture.tags), output?.splitPixels ? 'yes' : undefined, output?.id,
  ];
}
