import AdmZip from 'adm-zip';
import { unpackType } from '../../engine/fixture-types/packing.ts';
import { readImport } from '../../engine/formats/import/read-import.ts';

export function zipOf(files: Record<string, string | Buffer>) {
  const zip = new AdmZip();
  for (const [name, content] of Object.entries(files)) zip.addFile(name, Buffer.from(content));
  return zip.toBuffer();
}

export function readTypes(content: string | Buffer, name = '') {
  const { fixtureTypes, unmapped } = readImport({ name, base64: Buffer.from(content).toString('base64') });
  const types = fixtureTypes.map(unpackType);
  return { types, type: types[0], modes: types[0]?.modes, unmapped };
}

/** A mode in short: `red.fine@2=255` is the fine byte of emitter 2's red, resting at 255. */
export function chart(mode) {
  const words = mode.channels.map(
    ({ attribute, byte, emitter, rest }) =>
      `${attribute}${byte === 'fine' ? '.fine' : ''}${emitter === undefined ? '' : `@${emitter}`}${rest ? `=${rest}` : ''}`,
  );
  return words.join(' ');
}

export const positions = (mode) => mode.emitters.map(({ x, y }) => [x, y]);

export const preset = (name, kind) => `<Channel Name="${name}" Preset="${kind}"/>`;
export const rgbPresets = (suffix = '') =>
  ['Red', 'Green', 'Blue'].map((color) => preset(color + suffix, `Intensity${color}`)).join('');

/** `bands` are `[min, max, label, inner XML]`. */
export function qxfChannel(name, group, bands) {
  const capabilities = bands.map(
    ([min, max, label, inner = '']) => `<Capability Min="${min}" Max="${max}">${label}${inner}</Capability>`,
  );
  return `<Channel Name="${name}"><Group Byte="0">${group}</Group>${capabilities.join('')}</Channel>`;
}

/** A QLC+ definition with one mode, which by default lists every channel in order. */
export function qxf(
  channels,
  { model = 'Lamp', type = 'Color Changer', heads = [], listed = undefined, more = '' } = {},
) {
  const names = listed ?? [...channels.matchAll(/<Channel Name="([^"]*)"/g)].map(([, name]) => name);
  const entries = names.map((name, number) => `<Channel Number="${number}">${name}</Channel>`);
  const cells = heads.map(
    (head) => `<Head>${head.map((number) => `<Channel>${number}</Channel>`).join('')}</Head>`,
  );
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE FixtureDefinition>
<FixtureDefinition xmlns="http://www.qlcplus.org/FixtureDefinition">
 <Manufacturer>Acme</Manufacturer><Model>${model}</Model><Type>${type}</Type>
 ${channels}
 <Mode Name="Main">${entries.join('')}${cells.join('')}</Mode>${more}
</FixtureDefinition>`;
}
