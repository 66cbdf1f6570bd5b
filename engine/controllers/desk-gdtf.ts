import AdmZip from 'adm-zip';
import { CHANNEL, DESK_COLORS, FASTEST, FIRST_COLOR_MODE, NORMAL_SPEED_AT } from './desk.ts';

/** Desks know a fixture type by this, so it changes only if the channels do. */
const TYPE_ID = '6F0B7C52-3D1E-4A86-9B57-C41E8A2D90F3';
const MASTER = 'Master';

/** Its attributes are our own constants, so nothing needs escaping. */
function element(name: string, attributes: object, children: string[] = []): string {
  const opening = [name, ...Object.entries(attributes).map(([key, value]) => `${key}="${String(value)}"`)];
  if (children.length === 0) return `<${opening.join(' ')}/>`;
  return `<${opening.join(' ')}>\n${children.join('\n').replace(/^/gm, '  ')}\n</${name}>`;
}

interface Band {
  name: string;
  from: number;
  physical: [number, number];
}

interface Channel {
  /** A name from the standard's own list, with its feature there. */
  attribute: { Name: string; Pretty: string; Feature: string; PhysicalUnit?: string };
  offsets: number[];
  geometry?: string;
  /** A desk must not fade through its values. */
  snap?: true;
  bands: Band[];
}

const band = (name: string, from: number, low = 0, high = low): Band => ({
  name,
  from,
  physical: [low, high],
});
const colorNumbers = Array.from({ length: DESK_COLORS }, (_, index) => index + 1);

const CHANNELS: Channel[] = [
  {
    attribute: { Name: 'Dimmer', Pretty: 'Dim', Feature: 'Dimmer.Dimmer' },
    offsets: [CHANNEL.dimmer, CHANNEL.dimmer + 1],
    bands: [band('Dimmer', 0, 0, 1)],
  },
  {
    attribute: { Name: 'MediaFolder1', Pretty: 'Cue x100', Feature: 'Gobo.Media' },
    offsets: [CHANNEL.cueHundreds],
    snap: true,
    bands: [band('Cue hundreds', 0, 0, 255)],
  },
  {
    attribute: { Name: 'MediaContent1', Pretty: 'Cue', Feature: 'Gobo.Media' },
    offsets: [CHANNEL.cue],
    snap: true,
    bands: [band('Cue', 0, 0, 255)],
  },
  {
    attribute: { Name: 'Effects1Rate', Pretty: 'Speed', Feature: 'Beam.Beam' },
    offsets: [CHANNEL.speed],
    bands: [
      band('Normal', 0, 1),
      band('Still to normal', 1, 0, 1),
      band('Normal to fast', NORMAL_SPEED_AT, 1, FASTEST),
    ],
  },
  {
    attribute: { Name: 'VideoHueShift', Pretty: 'Hue', Feature: 'Color.HSBC_Shift', PhysicalUnit: 'Angle' },
    offsets: [CHANNEL.hue],
    bands: [band('Hue of the cue', 0), band('Hue', 1, 360 / 256, (255 * 360) / 256)],
  },
  {
    attribute: { Name: 'ColorMacro1', Pretty: 'Palette', Feature: 'Color.RGB' },
    offsets: [CHANNEL.palette],
    snap: true,
    bands: [
      band('Palette of the cue', 0),
      band('Palette by position', 1, 1, FIRST_COLOR_MODE - 1),
      ...colorNumbers.map((count) => band(`Desk colours ${count}`, FIRST_COLOR_MODE + count - 1)),
    ],
  },
  ...colorNumbers.flatMap((number) =>
    ['Red', 'Green', 'Blue'].map((part, index) => ({
      attribute: {
        Name: `ColorAdd_${part[0]}`,
        Pretty: part[0]!,
        Feature: 'Color.RGB',
        PhysicalUnit: 'ColorComponent',
      },
      offsets: [CHANNEL.colors + 3 * (number - 1) + index],
      geometry: `Colour ${number}`,
      bands: [band(part, 0, 0, 1)],
    })),
  ),
];

function attributeDefinitions(): string {
  const attributes = [...new Map(CHANNELS.map(({ attribute }) => [attribute.Name, attribute])).values()];
  const features = [...new Set(attributes.map(({ Feature }) => Feature))].map((path) => path.split('.'));
  const groups = [...new Set(features.map(([group]) => group))].map((Name) => {
    const members = features.filter(([group]) => group === Name);
    return element(
      'FeatureGroup',
      { Name, Pretty: Name },
      members.map(([, Name]) => element('Feature', { Name })),
    );
  });
  return element('AttributeDefinitions', {}, [
    element('FeatureGroups', {}, groups),
    element(
      'Attributes',
      {},
      attributes.map((attribute) => element('Attribute', attribute)),
    ),
  ]);
}

function dmxChannel({
  attribute: { Name: Attribute },
  offsets,
  geometry = MASTER,
  snap,
  bands,
}: Channel): string {
  const functions = bands.map(({ name, from, physical: [PhysicalFrom, PhysicalTo] }) => {
    const DMXFrom = `${from}/1`;
    return element('ChannelFunction', {
      Name: name,
      Attribute,
      DMXFrom,
      Default: DMXFrom,
      PhysicalFrom,
      PhysicalTo,
    });
  });
  const isDimmer = Attribute === 'Dimmer';
  const channel = {
    DMXBreak: 1,
    Offset: offsets.map((offset) => offset + 1).join(','),
    Geometry: geometry,
    InitialFunction: `${geometry}_${Attribute}.${Attribute}.${bands[0]!.name}`,
    Highlight: isDimmer ? '255/1' : 'None',
  };
  const logical = { Attribute, Snap: snap ? 'Yes' : 'No', Master: isDimmer ? 'Grand' : 'None' };
  return element('DMXChannel', channel, [element('LogicalChannel', logical, functions)]);
}

/** The GDTF 1.2 archive with which a desk patches Ledloom. */
export function deskGdtf(): Buffer {
  const layers = colorNumbers.map((number) => element('Geometry', { Name: `Colour ${number}` }));
  const type = {
    Name: 'Ledloom',
    ShortName: 'Ledloom',
    LongName: 'Ledloom render engine',
    Manufacturer: 'Ledloom',
    Description: 'The dimmer, cue, speed, hue and palette of a Ledloom engine',
    FixtureTypeID: TYPE_ID,
  };
  const mode = element('DMXMode', { Name: 'Standard', Geometry: MASTER }, [
    element('DMXChannels', {}, CHANNELS.map(dmxChannel)),
  ]);
  const description = element('GDTF', { DataVersion: '1.2' }, [
    element('FixtureType', type, [
      attributeDefinitions(),
      element('Geometries', {}, [element('Geometry', { Name: MASTER }, layers)]),
      element('DMXModes', {}, [mode]),
    ]),
  ]);
  const zip = new AdmZip();
  zip.addFile('description.xml', Buffer.from(`<?xml version="1.0" encoding="UTF-8"?>\n${description}\n`));
  // Uncompressed, which any reader takes.
  zip.getEntry('description.xml')!.header.method = 0;
  return zip.toBuffer();
}
