import { MAX_MODE_CHANNELS, type Attribute } from '../../fixture-types/schema.ts';
import type { Reader } from '../import/reader.ts';
import { childAt, childrenAt, type XmlElement } from '../xml.ts';
import { unusedSlot, type Slot } from './assemble-mode.ts';
import { assembleType, broken, checkCount } from './assemble.ts';
import { bandAtRest } from './bands.ts';
import { Cells, type Cell } from './cells.ts';
import { describeChannel, type QxfChannel } from './qxf-channel.ts';

export const qxfReader: Reader = {
  format: 'QLC+ .qxf',
  accepts: (file) => file.xml?.name === 'FixtureDefinition',

  read({ xml: root }) {
    const described = childrenAt(root, 'Channel').map(describeChannel);
    const channels = new Map(described.map((channel) => [channel.name.trim(), channel]));
    const modes = childrenAt(root, 'Mode');
    const physical = (mode: XmlElement | undefined, name: string) =>
      (childAt(mode, 'Physical', name) ?? childAt(root, 'Physical', name))?.attributes;
    const { Width, Height } = physical(modes[0], 'Dimensions') ?? {};
    return assembleType({
      manufacturer: childAt(root, 'Manufacturer')?.text,
      name: childAt(root, 'Model')?.text,
      category: childAt(root, 'Type')?.text,
      width: Number(Width) / 1000,
      height: Number(Height) / 1000,
      modes: modes.map((mode) => ({
        name: mode.attributes.Name,
        slots: (note) => slotsOf(channelsOf(mode, channels, note), headsOf(mode, physical(mode, 'Layout'))),
      })),
    });
  },
};

function channelsOf(mode: XmlElement, channels: Map<string, QxfChannel>, note: (reason: string) => void) {
  const entries = childrenAt(mode, 'Channel').sort(
    (a, b) => Number(a.attributes.Number) - Number(b.attributes.Number),
  );
  checkCount(entries.length, MAX_MODE_CHANNELS, 'channels');
  const listed = entries.map(({ text }) => {
    if (!channels.has(text)) throw broken(`It uses the channel "${text}", which the file does not define.`);
    return channels.get(text)!;
  });
  if (entries.some(({ attributes }, index) => Number(attributes.Number) !== index)) {
    note('Its channel numbers have gaps or repeats. They were taken in order, as QLC+ takes them.');
  }
  // An alias swaps one channel for another while the channel that holds it is in that band.
  const swaps = new Map<string | undefined, string | undefined>();
  for (const channel of new Set(listed)) {
    for (const { attributes } of childrenAt(channel.capabilities[bandAtRest(channel)], 'Alias')) {
      if (attributes.Mode === mode.attributes.Name) swaps.set(attributes.Channel, attributes.With);
    }
  }
  return listed.map((channel) => channels.get(swaps.get(channel.name) ?? '') ?? channel);
}

/** The cell of each channel that is in a head. Heads fill the layout's rows, or else make one row. */
function headsOf(
  mode: XmlElement,
  layout: XmlElement['attributes'] | undefined,
): Map<number, Cell | undefined> {
  const heads = childrenAt(mode, 'Head');
  const fits = Number(layout?.Width) * Number(layout?.Height) === heads.length && Number(layout?.Width) >= 1;
  const columns = fits ? Number(layout?.Width) : heads.length;
  const lamps = heads.map((_, index) => ({ x: index % columns, y: Math.floor(index / columns) }));
  const members = new Map<number, Set<number>>();
  heads.forEach((head, index) => {
    for (const { text } of childrenAt(head, 'Channel')) {
      members.set(Number(text), (members.get(Number(text)) ?? new Set<number>()).add(index));
    }
  });
  const cells = new Cells();
  const cellOf = (indices: number[]) =>
    cells.of(
      indices.join(),
      indices.map((index) => lamps[index]!),
    );
  return new Map([...members].map(([channel, indices]) => [channel, cellOf([...indices])]));
}

/** The format does not link a fine channel to its coarse one, so they pair in order within an attribute. */
function slotsOf(channels: QxfChannel[], heads: Map<number, Cell | undefined>): Slot[] {
  const slots = channels.map((channel, index): Slot =>
    channel.fine ? unusedSlot(channel.name) : { ...channel, cell: heads.get(index) },
  );
  const unpaired = new Map<Attribute, Slot[]>();
  channels.forEach(({ attribute, fine }, index) => {
    const waiting = unpaired.get(attribute) ?? [];
    unpaired.set(attribute, waiting);
    if (!fine) waiting.push(slots[index]!);
    else slots[index]!.fineOf = waiting.pop();
  });
  // A few fixtures put the fine channel first.
  channels.forEach(({ attribute, fine }, index) => {
    if (fine) slots[index]!.fineOf ??= unpaired.get(attribute)!.shift();
  });
  return slots;
}
