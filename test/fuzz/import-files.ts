import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { preset, qxf, qxfChannel, rgbPresets, zipOf } from '../support/fixture-files.ts';

const shutter = qxfChannel('Shutter', 'Shutter', [
  [0, 9, 'Closed'],
  [10, 255, 'Open', '<Alias Mode="Main" Channel="Pan" With="Fine"/>'],
]);
const qlcType = qxf(
  rgbPresets(' 1') +
    rgbPresets(' 2') +
    shutter +
    preset('Pan', 'PositionPan') +
    preset('Fine', 'PositionPanFine'),
  {
    heads: [
      [0, 1, 2],
      [3, 4, 5],
    ],
    more: '<Physical><Dimensions Width="900" Height="80"/><Layout Width="2" Height="1"/><Focus PanMax="540"/></Physical>',
  },
);

const color = (name) => ({ capability: { type: 'ColorIntensity', color: name } });
const band = (dmxRange, shutterEffect, Speed) => ({
  dmxRange,
  type: 'ShutterStrobe',
  shutterEffect,
  switchChannels: { Speed },
});
const ofl = (matrix, repeatFor) =>
  JSON.stringify({
    name: 'Glow',
    categories: ['Pixel Bar'],
    physical: { dimensions: [900, 80, 60] },
    matrix,
    availableChannels: {
      Dimmer: {
        fineChannelAliases: ['Fine'],
        defaultValue: '50%',
        dmxValueResolution: '8bit',
        capability: { type: 'Intensity' },
      },
      Pan: { capability: { type: 'Pan', angleStart: '0deg', angleEnd: '540deg' } },
      Shutter: {
        defaultValue: 0,
        capabilities: [band([0, 9], 'Closed', 'Pan'), band([10, 255], 'Open', 'Dimmer')],
      },
    },
    templateChannels: { 'R $pixelKey': color('Red'), 'G $pixelKey': color('Green') },
    modes: [
      { name: 'Plain', channels: ['Dimmer', 'Fine', null, 'Shutter', 'Speed', 'R Left'] },
      {
        name: 'Pixels',
        channels: [
          {
            insert: 'matrixChannels',
            repeatFor,
            channelOrder: 'perPixel',
            templateChannels: ['R $pixelKey', 'G $pixelKey'],
          },
        ],
      },
    ],
  });

const gdtfChannel = (geometry, attribute, offset, dmxBreak = '1') =>
  `<DMXChannel Geometry="${geometry}" Offset="${offset}" DMXBreak="${dmxBreak}"><LogicalChannel Attribute="${attribute}">
   <ChannelFunction Attribute="${attribute}" DMXFrom="0/1" Default="255/1"><ChannelSet Name="Open" DMXFrom="8192/2"/>
   </ChannelFunction></LogicalChannel></DMXChannel>`;
const cell = (x, offset) =>
  `<GeometryReference Name="Cell ${x}" Geometry="Cell" Position="{1,0,0,${x}}{0,1,0,0}{0,0,1,0}{0,0,0,1}">
   <Break DMXBreak="1" DMXOffset="${offset}"/></GeometryReference>`;
const gdtf = zipOf({
  'description.xml': `<GDTF><FixtureType Manufacturer="Acme" Name="Wash">
    <Geometries><Geometry Name="Body">${cell(0, 4)}${cell(1, 5)}</Geometry><Beam Name="Cell"/></Geometries>
    <DMXModes><DMXMode Name="Full" Geometry="Body"><DMXChannels>${gdtfChannel('Body', 'Pan', '1,2')}
    ${gdtfChannel('Body', 'Shutter1', '3')}${gdtfChannel('Cell', 'ColorAdd_R', '1', 'Overwrite')}</DMXChannels>
    <Relations><Relation Master="Body_Pan" Type="Multiply"/></Relations></DMXMode></DMXModes></FixtureType></GDTF>`,
});

const hung = (name, address, spec) =>
  `<Fixture name="${name}"><Matrix>{1,0,0}{0,1,0}{0,0,1}{${address},0,0}</Matrix><GDTFSpec>${spec}</GDTFSpec>
   <GDTFMode>Full</GDTFMode><Addresses><Address break="0">${address}</Address></Addresses></Fixture>`;
const mvr = zipOf({
  'Wash.gdtf': gdtf,
  'GeneralSceneDescription.xml': `<GeneralSceneDescription><Scene><Layers><Layer name="Floor"><ChildList>
    ${hung('A', 1, 'Wash')}${hung('B', 513, 'Wash')}<GroupObject name="Boom"><Matrix>{0,0,1}{0,1,0}{-1,0,0}{0,0,0}</Matrix>
    <ChildList>${hung('C', 2.17, 'Missing')}</ChildList></GroupObject></ChildList></Layer></Layers></Scene></GeneralSceneDescription>`,
});

const patched = (id, model, mode) =>
  `<Fixture><Manufacturer>Acme</Manufacturer><Model>${model}</Model><Mode>${mode}</Mode><ID>${id}</ID><Name>F${id}</Name>
   <Universe>${id}</Universe><Address>16</Address><Channels>6</Channels></Fixture>`;
const workspace = `<Workspace><Engine><InputOutputMap><Universe ID="1"><Output Plugin="ArtNet">
  <PluginParameters outputIP="127.0.0.5" outputUni="7"/></Output></Universe></InputOutputMap>
  ${patched(0, 'Spot', 'Full')}${patched(1, 'Generic', 'Generic')}${patched(2, 'RGBPanel', 'GRB')}
  <FixtureGroup ID="0"><Name>Panel</Name><Head X="0" Y="0" Fixture="2">1</Head><Head X="1" Y="0" Fixture="2">0</Head></FixtureGroup>
  <Monitor><FxItem ID="0" X="100" Y="200"/><FxItem ID="1" X="900" Y="200"/></Monitor></Engine></Workspace>`;

const models = [
  'DisplayAs="Horiz Matrix" parm1="2" parm2="4" parm3="2" StartChannel="!Roof:1" StartSide="T" ScaleX="1.5" RotateZ="90"',
  'DisplayAs="Single Line" parm1="2" parm2="3" StartChannel="&gt;M0:1" X2="30" Y2="4" Advanced="1" String1="100" String2="200"',
  'DisplayAs="Custom" CustomModel="3,;,1" StartChannel="@M1:50" WorldPosX="4" StringType="WRGB Nodes"',
  'DisplayAs="Custom" CustomModelCompressed="3,0,0;1,1,1" StartChannel="#127.0.0.9:3:8"',
  'DisplayAs="Poly Line" parm2="3" NumPoints="3" PointData="0,0,0,2,0,0,2,1,0" StartChannel="#4:1"',
  'DisplayAs="Arches" parm1="2" parm2="3" X2="3" StartChannel="700"',
  'DisplayAs="Tree 180" parm1="2" parm2="2" parm3="1" StartChannel="!Tree:1"',
  'DisplayAs="Circle" parm1="1" parm2="8" LayerSizes="3,5" StartChannel="800"',
].map((attributes, index) => `<model name="M${index}" ${attributes}/>`);
const layout = `<xrgb><models>${models.join('\n')}</models><modelGroups>
  <modelGroup name="In" models="M0,M1/Tip"/><modelGroup name="All" models="In,M2"/></modelGroups></xrgb>`;
const networks = `<Networks><Controller Name="Roof"><network ComPort="127.0.0.2" BaudRate="20" NetworkType="E131" MaxChannels="510"/>
  </Controller><Controller Name="Tree"><network ComPort="127.0.0.3" NetworkType="DDP" MaxChannels="90"/></Controller></Networks>`;

const OWN = {
  'lamp.qxf': qlcType,
  'counted.json': ofl(
    { pixelCount: [2, 2, 1], pixelGroups: { Left: { x: ['<=1'], y: ['2n+1'] }, All: 'all' } },
    'eachPixelXYZ',
  ),
  'keyed.json': ofl(
    { pixelKeys: [[['A', null, 'B']]], pixelGroups: { Left: ['A'], Named: { name: ['^B'] } } },
    'eachPixelGroup',
  ),
  'wash.gdtf': gdtf,
  'types.zip': zipOf({ 'a.qxf': qlcType, 'b.gdtf': gdtf }),
  'stage.mvr': mvr,
  'desk.qxw': workspace,
  'layout.xml': layout,
  'show.zip': zipOf({ 'xlights_rgbeffects.xml': layout, 'xlights_networks.xml': networks }),
  'ledmap.json': '{"n":"Sign","width":2,"height":2,"map":[3,-1,0,1]}',
  'pixelblaze.json': '[[0,0,9],[3,1,0],[0.5,2,1]]',
  'patch.csv':
    'Name,Type,Universe,Address,Pixels,X,Y,Group\n"Left, up",RGB,2,17,12,1.5,2.25,Bars\nB,RGBW,3,1,8,-4,0.5,Bars\n',
  'nodes.csv':
    'sep=;\nName;Output;IP;Protocol;Address;Footprint;Type;Mode;Order\nA;1;127.0.0.2;sACN;1/1;7;Acme Spot;7ch;\nB;2;127.0.0.3;DDP;529;;RGB;;GRB\n',
  'points.csv': 'index,x,y,z\n0,0,0,0\n1,2.5,0.1,2.5\n3,1,1,1\n',
};

/** A valid file of each kind, and those of the folder that LEDLOOM_FUZZ_FILES names. */
export function importFiles(folder = process.env.LEDLOOM_FUZZ_FILES): [string, Buffer][] {
  const names = folder ? readdirSync(folder, { recursive: true, encoding: 'utf8' }) : [];
  return [
    ...Object.entries(OWN).map(([name, content]) => [name, Buffer.from(content)]),
    ...names
      .filter((name) => /\.(json|qx[fw]|gdtf|mvr|xml|xmodel|csv)$/.test(name))
      .map((name) => [name, readFileSync(join(folder, name))]),
  ];
}
