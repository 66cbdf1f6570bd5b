import { slugOf } from '../../fixture-types/complete.ts';
import { MAX_MODE_CHANNELS } from '../../fixture-types/schema.ts';
import { Refusal } from '../../refusal.ts';
import { parseSentJson } from '../sent-json.ts';
import { parseOrRefuse } from '../../validate.ts';
import type { Reader } from '../import/reader.ts';
import { unusedSlot, type Slot } from './assemble-mode.ts';
import { assembleType, broken, checkCount } from './assemble.ts';
import { bandAtRest } from './bands.ts';
import { describeChannel, type OflDescribed } from './ofl-channel.ts';
import { PixelMatrix } from './ofl-matrix.ts';
import { oflSchema, type Ofl, type OflChannel } from './ofl-schema.ts';

const MAX_CHANNEL_KEYS = 500_000;

/** What a key in a mode stands for: a byte of a channel, or whichever channel that one switches in. */
interface Meaning {
  key: string;
  channel: OflChannel;
  pixel?: string;
  /** 0 is coarse. */
  byte?: number;
  alias?: string;
}

const OWN_FIELDS = /"(availableChannels|templateChannels|redirectTo)"\s*:/;

export const oflReader: Reader = {
  format: 'Open Fixture Library JSON',
  accepts: (file) => !file.zip && OWN_FIELDS.test(file.text),

  read(file) {
    const json = parseSentJson(file.bytes, 'This');
    const { redirectTo } = json as { redirectTo?: unknown };
    if (typeof redirectTo === 'string') {
      const detail = `This is only a redirect to the fixture ${redirectTo}.`;
      throw new Refusal('VALIDATION_FAILED', detail, `Import ${redirectTo}.json instead.`);
    }
    const fixture = parseOrRefuse(oflSchema, json, 'It must follow the Open Fixture Library format.');
    const matrix = new PixelMatrix(fixture.matrix);
    const meanings = meaningsOf(fixture, matrix);
    // The format keeps the maker in the folder's name; downloads add it as a field.
    const maker =
      fixture.manufacturerKey ??
      /^(.+?)--/.exec(file.stem)?.[1] ??
      file.name.split(/[/\\]/).at(-2) ??
      'unknown';
    const [width = 0, height = 0] = fixture.physical?.dimensions ?? [];
    return assembleType({
      id: `${slugOf(maker)}/${slugOf(fixture.fixtureKey ?? fixture.name)}`,
      manufacturer: maker.replaceAll('-', ' ').replace(/\b[a-z]/g, (letter) => letter.toUpperCase()),
      name: fixture.name,
      category: fixture.categories?.join(', '),
      width: width / 1000,
      height: height / 1000,
      modes: fixture.modes.map(({ name, channels }) => ({
        name,
        slots: () => slotsOf(keysOf(channels, matrix), meanings, matrix, fixture),
      })),
    });
  },
};

function resolved<Key extends string | null | undefined>(template: Key, pixel: string | undefined): Key {
  return (template && pixel !== undefined ? template.split('$pixelKey').join(pixel) : template) as Key;
}

function meaningsOf({ availableChannels, templateChannels }: Ofl, matrix: PixelMatrix): Map<string, Meaning> {
  checkCount(
    templateChannels.size * matrix.cells.size,
    MAX_CHANNEL_KEYS,
    'template channels over all its pixels',
  );
  const meanings = new Map<string, Meaning>();
  const add = (template: string, channel: OflChannel, pixel?: string) => {
    const key = resolved(template, pixel);
    [template, ...channel.fineChannelAliases].forEach((name, byte) => {
      meanings.set(resolved(name, pixel), { key, channel, pixel, byte });
    });
    for (const alias of channel.capabilities?.[0]?.switchChannels.keys() ?? []) {
      meanings.set(resolved(alias, pixel), { key, channel, pixel, alias });
      checkCount(meanings.size, MAX_CHANNEL_KEYS, 'switching channels');
    }
  };
  for (const [template, channel] of templateChannels) {
    for (const pixel of matrix.cells.keys()) add(template, channel, pixel);
  }
  // One that takes the place of a template's still belongs to that pixel.
  for (const [key, channel] of availableChannels) add(key, channel, meanings.get(key)?.pixel);
  return meanings;
}

function keysOf(channels: Ofl['modes'][number]['channels'], matrix: PixelMatrix): (string | null)[] {
  let count = 0;
  return channels.flatMap((entry) => {
    if (entry === null || typeof entry === 'string') return [entry];
    const { templateChannels, repeatFor, channelOrder } = entry;
    const pixels = matrix.keysFor(repeatFor);
    checkCount((count += pixels.length * templateChannels.length), MAX_MODE_CHANNELS, 'channels');
    return channelOrder === 'perPixel'
      ? pixels.flatMap((pixel) => templateChannels.map((template) => resolved(template, pixel)))
      : templateChannels.flatMap((template) => pixels.map((pixel) => resolved(template, pixel)));
  });
}

function slotsOf(
  keys: (string | null)[],
  meanings: Map<string, Meaning>,
  matrix: PixelMatrix,
  { wheels }: Ofl,
): Slot[] {
  const describe = ({ key, channel, pixel }: Meaning) =>
    describeChannel(resolved(channel.name, pixel) ?? key, channel, wheels);
  const find = (key: string | null | undefined) => {
    if (key === null || key === undefined) return undefined;
    if (!meanings.has(key)) throw broken(`It uses the channel "${key}", which the file does not define.`);
    return { ...meanings.get(key)!, name: key };
  };
  const used = keys.map(find).map((meaning) => {
    if (meaning?.alias === undefined) return meaning;
    return find(resolved(switchesAtRest(describe(meaning))?.get(meaning.alias), meaning.pixel));
  });
  const slots = used.map((meaning): Slot => {
    if (meaning?.byte !== 0) return unusedSlot(meaning?.name);
    return {
      ...describe(meaning),
      cell: meaning.pixel === undefined ? undefined : matrix.cells.get(meaning.pixel),
    };
  });
  const coarse = new Map(
    used.flatMap((meaning, index) => (meaning?.byte === 0 ? [[meaning.key, slots[index]!]] : [])),
  );
  used.forEach((meaning, index) => {
    if (meaning?.byte !== 1) return;
    slots[index]!.fineOf = coarse.get(meaning.key);
    coarse.delete(meaning.key);
  });
  return slots;
}

/** A switching channel is whatever it is while the channel that switches it rests. */
function switchesAtRest(trigger: OflDescribed) {
  return trigger.capabilities[Math.max(0, bandAtRest(trigger))]?.switchChannels;
}
