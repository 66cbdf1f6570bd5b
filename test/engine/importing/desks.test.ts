import { describe, expect, test } from 'vitest';
import { imported, zipOf } from './importing.ts';

describe('MVR', () => {
  const channel = (offset, color) =>
    `<DMXChannel DMXBreak="1" Offset="${offset}" Geometry="Body"><LogicalChannel Attribute="ColorAdd_${color}"/></DMXChannel>`;
  const gdtf = zipOf({
    'description.xml': `<GDTF><FixtureType Name="Wash" Manufacturer="Acme"><Geometries><Beam Name="Body"/></Geometries>
      <DMXModes><DMXMode Name="RGB" Geometry="Body"><DMXChannels>${channel(1, 'R') + channel(2, 'G') + channel(3, 'B')}
      </DMXChannels></DMXMode></DMXModes></FixtureType></GDTF>`,
  });
  const fixture = (name, address, x, spec = 'Acme@Wash') => `<Fixture name="${name}">
    <Matrix>{1,0,0}{0,1,0}{0,0,1}{${x},0,0}</Matrix><GDTFSpec>${spec}</GDTFSpec><GDTFMode>RGB</GDTFMode>
    <Addresses><Address break="0">${address}</Address></Addresses></Fixture>`;
  // The boom is turned upright, so its fixture hangs 1 m above the origin.
  const mvr = zipOf({
    'Acme@Wash.gdtf': gdtf,
    'GeneralSceneDescription.xml': `<GeneralSceneDescription><Scene><Layers><Layer name="Floor"><ChildList>
      ${fixture('A', 510, 0)}${fixture('B', 513, 1000)}${fixture('C', 0, 2000)}
      <GroupObject name="Boom"><Matrix>{0,0,1}{0,1,0}{-1,0,0}{0,0,0}</Matrix>
        <ChildList>${fixture('D', '2.17', 1000, 'Missing.gdtf')}</ChildList></GroupObject>
      </ChildList></Layer></Layers></Scene></GeneralSceneDescription>`,
  });

  test.each([
    ['artnet', ['0/510', '1/1', undefined, '1/17']],
    ['sacn', ['1/510', '2/1', undefined, '2/17']],
    ['ddp', ['510', '513', undefined, '529']],
    [undefined, ['1/510', '2/1', undefined, '2/17']],
  ])('addresses on the output %s', (output, patches) => {
    expect(imported(mvr, { output }).patches).toEqual(patches);
  });

  test('types, groups and positions', () => {
    const { fixtures, groups, unmapped, leds } = imported(mvr);
    expect(fixtures.map(({ type }) => type)).toEqual([
      'acme/wash',
      'acme/wash',
      'acme/wash',
      'placeholder/missing-1ch',
    ]);
    expect(groups).toEqual([
      ['Floor', ['A', 'B', 'C', 'D']],
      ['Boom', ['D']],
    ]);
    expect(unmapped.map(({ item }) => item)).toEqual(['C', 'D']);
    // Each lamp is 0.707 m wide, so 1.707 m fill the 100 pixels of height.
    expect([0, 1, 2, 3].flatMap(leds)).toEqual(['41,79', '100,79', '159,79', '41,21']);
  });
});

describe('a QLC+ workspace', () => {
  const fixture = (
    id,
    model,
    mode,
    universe,
    address,
    channels,
  ) => `<Fixture><Manufacturer>Acme</Manufacturer>
    <Model>${model}</Model><Mode>${mode}</Mode><ID>${id}</ID><Name>F${id}</Name>
    <Universe>${universe}</Universe><Address>${address}</Address><Channels>${channels}</Channels></Fixture>`;
  const workspace = `<!DOCTYPE Workspace><Workspace><Engine><InputOutputMap>
    <Universe ID="1"><Output Plugin="ArtNet"><PluginParameters outputIP="127.0.0.5" outputUni="7"/></Output></Universe>
    </InputOutputMap>${fixture(0, 'Spot', 'Full', 0, 0, 12)}${fixture(1, 'Generic', 'Generic', 0, 506, 6)}
    ${fixture(2, 'RGBPanel', 'GRB', 1, 16, 6)}<FixtureGroup ID="0"><Name>Panel</Name>
    <Head X="0" Y="0" Fixture="2">1</Head><Head X="1" Y="0" Fixture="2">0</Head></FixtureGroup></Engine></Workspace>`;

  test('counts from 0, follows its plugins and sends nothing', () => {
    const { patches, outputs } = imported(workspace);
    expect(patches).toEqual(['0/1', '0/507', '7/17']);
    expect(outputs.map(({ protocol, host, hostInFile }) => [protocol, host, hostInFile])).toEqual([
      ['artnet', undefined, undefined],
      ['artnet', undefined, '127.0.0.5'],
    ]);
    expect(imported(workspace, { output: 'sacn' }).patches).toEqual(['1/1', '1/507', '8/17']);
  });

  test('keeps footprints, and wires a panel by its group', () => {
    const { fixtures, leds, placeholders } = imported(workspace);
    expect(fixtures).toMatchObject([
      { type: 'placeholder/acme-spot-12ch' },
      { type: 'generic/single-color-pixel', layout: { count: 6 } },
      { type: 'generic/rgb-pixel', order: 'GRB' },
    ]);
    expect(placeholders[0].modes[0].channels.map(({ rest }) => rest)).toEqual(Array(12).fill(0));
    expect(leds(2)).toEqual(['150,50', '50,50']);
  });
});
