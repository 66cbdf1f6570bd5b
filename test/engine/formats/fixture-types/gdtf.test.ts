import { expect, test } from 'vitest';
import { chart, positions, readTypes, zipOf } from '../../../support/fixture-files.ts';

const at = (x, z) => `Position="{1,0,0,${x}}{0,1,0,0}{0,0,1,${z}}{0,0,0,1}"`;
const channel = (
  geometry,
  attribute,
  offset,
  { dmxBreak = '1', functions = `<ChannelFunction Attribute="${attribute}" Default="255/1"/>` } = {},
) =>
  `<DMXChannel Geometry="${geometry}" Offset="${offset}" DMXBreak="${dmxBreak}">
     <LogicalChannel Attribute="${attribute}">${functions}</LogicalChannel></DMXChannel>`;
const reference = (name, position, ...breaks) =>
  `<GeometryReference Name="${name}" Geometry="Cell" ${position}>
     ${breaks.map(([dmxBreak, offset]) => `<Break DMXBreak="${dmxBreak}" DMXOffset="${offset}"/>`).join('')}</GeometryReference>`;

function read(inside, channels, relations = '') {
  const description = `<?xml version="1.0"?><GDTF DataVersion="1.2"><FixtureType Manufacturer="Acme" Name="Wall Wash">
    <Geometries><Geometry Name="Body">${inside}</Geometry><Beam Name="Cell"/></Geometries>
    <DMXModes><DMXMode Name="Full" Geometry="Body"><DMXChannels>${channels.join('')}</DMXChannels>
    <Relations>${relations}</Relations></DMXMode></DMXModes></FixtureType></GDTF>\0`;
  return readTypes(zipOf({ 'description.xml': description, 'models/body.glb': 'mesh' }));
}

test('offsets give the order, gaps stay, and virtual channels take no room', () => {
  const shutter = `<ChannelFunction Attribute="Shutter1" DMXFrom="0/1" Default="0/1">
      <ChannelSet Name="Closed" DMXFrom="0/1"/><ChannelSet Name="Open" DMXFrom="8192/2"/></ChannelFunction>
    <ChannelFunction Attribute="Shutter1Strobe" DMXFrom="64/1"/>`;
  const { type } = read('<Beam Name="Lens"/>', [
    channel('Lens', 'ColorAdd_R', '5'),
    channel('Lens', 'Dimmer', 'None'),
    channel('Body', 'Pan', '1,3'),
    channel('Lens', 'Shutter1', '2', { functions: shutter }),
  ]);
  expect(type.id).toBe('acme/wall-wash');
  expect(chart(type.modes[0]).replaceAll('@0', '')).toBe('pan=128 shutter=47 pan.fine other red');
});

test('references repeat a geometry at their own offsets and positions', () => {
  const cells =
    reference('Top left', at(-0.1, 0.1), [1, 4]) + reference('Bottom right', at(0.1, -0.1), [1, 2]);
  const { modes, unmapped } = read(cells, [
    channel('Body', 'Dimmer', '1'),
    channel('Cell', 'ColorAdd_R', '1', { dmxBreak: 'Overwrite' }),
    channel('Cell', 'ColorAdd_G', '2', { dmxBreak: 'Overwrite' }),
  ]);
  expect(chart(modes[0])).toBe('intensity=255 red@0 green@0 red@1 green@1');
  expect(positions(modes[0])).toEqual([
    [0.75, 0.75],
    [0.25, 0.25],
  ]);
  expect(unmapped).toEqual([]);
});

test('a second break follows the first and is reported; a master colour is full only if it multiplies', () => {
  const cells = reference('A', at(0, 0), [2, 1]) + reference('B', at(1, 0), [2, 2]);
  const channels = [
    channel('Cell', 'ColorAdd_R', '1', { dmxBreak: '2' }),
    channel('Body', 'ColorAdd_R', '1'),
  ];
  const { modes, unmapped } = read(cells, channels);
  expect(chart(modes[0])).toBe('red red@0 red@1');
  expect(unmapped[0].reason).toContain('1 + 2 channels');
  const multiplied = read(cells, channels, '<Relation Master="Body_ColorAdd_R" Type="Multiply"/>');
  expect(chart(multiplied.modes[0])).toBe('red=255 red@0 red@1');
});

test('a geometry that contains itself and an offset of a billion are refused', () => {
  const loop = '<GeometryReference Name="Again" Geometry="Body"/>';
  expect(() => read(loop, [channel('Body', 'Dimmer', '1')])).toThrow(/contains itself/);
  expect(() => read('', [channel('Body', 'Dimmer', '1000000000')])).toThrow(/over 16384 channels/);
});

test('a channel whose two bytes share an offset is refused', () => {
  expect(() => read('', [channel('Body', 'Pan', '1,1')])).toThrow(/no valid offset/);
});
