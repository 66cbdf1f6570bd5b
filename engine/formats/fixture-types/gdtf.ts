import { isColor } from '../../fixture-types/controls.ts';
import { MAX_MODE_CHANNELS } from '../../fixture-types/schema.ts';
import type { Reader } from '../import/reader.ts';
import { childAt, childrenAt, type XmlElement } from '../xml.ts';
import { unusedSlot, type Slot } from './assemble-mode.ts';
import { assembleType, broken, checkCount } from './assemble.ts';
import { describeChannel } from './gdtf-channel.ts';
import { breakOf, instancesOf, type Instance } from './gdtf-geometry.ts';

const DESCRIPTION = 'description.xml';

export const gdtfReader: Reader = {
  format: 'GDTF',
  accepts: (file) =>
    file.zip?.some(({ name }) => name.toLowerCase() === DESCRIPTION) ?? file.xml?.name === 'GDTF',

  read(file) {
    const type = childAt((file.entry(DESCRIPTION) ?? file).xml, 'FixtureType');
    if (!type) throw broken(`Its ${DESCRIPTION} has no FixtureType.`);
    const geometries = childAt(type, 'Geometries')?.children ?? [];
    const body = childrenAt(type, 'Models', 'Model').find(
      ({ attributes }) => attributes.Name === geometries[0]?.attributes.Model,
    );
    return assembleType({
      manufacturer: type.attributes.Manufacturer,
      name: type.attributes.Name || type.attributes.LongName,
      width: Number(body?.attributes.Length),
      height: Number(body?.attributes.Height),
      modes: childrenAt(type, 'DMXModes', 'DMXMode').map((mode) => ({
        name: mode.attributes.Name,
        slots: (note) => slotsOf(mode, instancesOf(geometries, mode.attributes.Geometry), note),
      })),
    });
  },
};

function slotsOf(
  mode: XmlElement,
  instances: Map<string, Instance[]>,
  note: (reason: string) => void,
): Slot[] {
  const breaks = new Map<number, Slot[]>();
  const relations = childrenAt(mode, 'Relations', 'Relation').map(({ attributes }) => attributes);
  const multipliers = new Set(
    relations.filter(({ Type }) => Type === 'Multiply').map(({ Master }) => Master),
  );
  let length = 0;
  for (const channel of childrenAt(mode, 'DMXChannels', 'DMXChannel')) {
    const { Offset = '', Geometry = '', DMXBreak = '1' } = channel.attributes;
    // One without an address is virtual: it exists only in a console.
    if (Offset === '' || Offset === 'None') continue;
    const described = describeChannel(channel);
    // Should this be a master colour, it must neither dim the pixels' own nor add to them.
    if (isColor(described.attribute))
      described.stated = multipliers.has(`${Geometry}_${described.name}`) ? 255 : 0;
    for (const instance of instances.get(Geometry) ?? [{ references: [] }]) {
      const { dmxBreak, shift } = breakOf(instance, DMXBreak);
      const slots = breaks.get(dmxBreak) ?? [];
      breaks.set(dmxBreak, slots);
      const name = `${instance.references.at(-1)?.attributes.Name ?? Geometry} ${described.name}`;
      const indices = Offset.split(',').map((offset) => Number(offset) + shift - 1);
      const valid = new Set(indices.filter((index) => Number.isInteger(index) && index >= 0));
      if (valid.size < indices.length) throw broken(`"${name}" has no valid offset.`);
      // Where several geometries share an address, it is one channel over all of them.
      const holder = indices.map((index) => slots[index]).find((slot) => slot !== undefined);
      if (holder) {
        if (holder.cell !== instance.cell) holder.cell = undefined;
        continue;
      }
      const coarse = { ...described, name, cell: instance.cell };
      indices.forEach((index, byte) => {
        checkCount((length += Math.max(0, index + 1 - slots.length)), MAX_MODE_CHANNELS, 'channels');
        slots[index] =
          byte === 0 ? coarse : { ...unusedSlot(`${name} fine`), fineOf: byte === 1 ? coarse : undefined };
      });
    }
  }
  const runs = [...breaks]
    .sort(([a], [b]) => a - b)
    .map(([, slots]) => Array.from(slots, (slot) => slot ?? unusedSlot()));
  if (runs.length > 1) {
    const sizes = runs.map((run) => run.length).join(' + ');
    note(
      `It has ${runs.length} start addresses (${sizes} channels), joined here into one run. Address them end to end.`,
    );
  }
  return runs.flat();
}
