/** Headings by meaning, in lower case and without spaces, punctuation or units. */
// prettier-ignore
const HEADINGS = {
  name: ['name', 'fixturename', 'label', 'unitname', 'stripname', 'modelname', 'devicename', 'segmentname'],
  type: ['type', 'fixturetype', 'instrumenttype', 'pixeltype', 'ledtype', 'devicetype', 'striptype', 'profile', 'fixtureprofile'],
  manufacturer: ['manufacturer', 'make', 'brand'],
  mode: ['mode', 'dmxmode', 'fixturemode', 'personality'],
  order: ['colororder', 'colourorder', 'channelorder', 'rgborder'],
  universe: ['universe', 'dmxuniverse', 'startuniverse', 'firstuniverse', 'artnetuniverse', 'sacnuniverse', 'uni',
    'univ', 'universeno', 'universenumber', 'universestart', 'startuni', 'dmxuni', 'e131universe'],
  address: ['address', 'dmxaddress', 'startaddress', 'dmxstartaddress', 'addr', 'startaddr', 'dmxaddr',
    'startchannel', 'firstchannel', 'startch', 'dmxchannel', 'dmxstart', 'dmxstartchannel', 'universeaddress',
    'universechannel', 'channelstart', 'addressstart', 'startingaddress', 'startingchannel', 'startchan', 'dmxch'],
  footprint: ['footprint', 'channels', 'channelcount', 'dmxchannels', 'dmxfootprint', 'numberofchannels',
    'ofchannels', 'noofchannels', 'numchannels', 'chcount'],
  pixels: ['pixels', 'pixelcount', 'leds', 'ledcount', 'nodes', 'nodecount', 'numpixels', 'numleds',
    'numberofpixels', 'numberofleds', 'ofpixels', 'ofleds', 'noofpixels', 'noofleds', 'pixelqty', 'ledqty', 'totalpixels', 'px'],
  index: ['index', 'idx', 'ledindex', 'pixelindex'],
  x: ['x', 'posx', 'xpos', 'positionx', 'xposition', 'locationx', 'xlocation', 'xcoord', 'xcoordinate'],
  y: ['y', 'posy', 'ypos', 'positiony', 'yposition', 'locationy', 'ylocation', 'ycoord', 'ycoordinate'],
  z: ['z', 'posz', 'zpos', 'positionz', 'zposition', 'locationz', 'zlocation', 'zcoord', 'zcoordinate'],
  width: ['width'],
  height: ['height'],
  output: ['output', 'outputname', 'dmxoutput', 'controller', 'controllername', 'nodename'],
  host: ['host', 'hostname', 'ip', 'ipaddress', 'controllerip', 'nodeip', 'destination', 'destinationip', 'ipaddr', 'hostip', 'hostaddress', 'targetip'],
  port: ['udpport'],
  protocol: ['protocol'],
  outputId: ['outputid'],
  splitPixels: ['splitpixels'],
  end: ['lastchannel', 'endchannel', 'endaddress', 'lastaddress'],
  group: ['group', 'groups'],
  tags: ['tags', 'tag'],
} as const;

export type Column = keyof typeof HEADINGS;

/**
 * Headings that mean this only where no column above does, the likeliest first. Beside an Address, a desk's
 * Channel is the number that the operator types.
 */
const LOOSE_HEADINGS: Partial<Record<Column, string[]>> = {
  name: ['fixture', 'strip', 'segment', 'device', 'title', 'description', 'purpose', 'fixtureid', 'id'],
  type: ['model', 'instrument', 'kind'],
  universe: ['u'],
  address: ['patch', 'dmx', 'absoluteaddress', 'absolute', 'start', 'channel', 'chan', 'ch'],
  pixels: ['count'],
  index: ['led', 'pixel'],
};

export interface Meaning {
  column: Column;
  /** Of two headings for one column, the lower rank counts. */
  rank: number;
}

const MEANINGS = new Map<string, Meaning>();
for (const column of Object.keys(HEADINGS) as Column[]) {
  for (const heading of HEADINGS[column]) MEANINGS.set(heading, { column, rank: 0 });
  LOOSE_HEADINGS[column]?.forEach((heading, index) => MEANINGS.set(heading, { column, rank: index + 1 }));
}

const UNIT = /[([][^()[\]]*[)\]]|[\s_](mm|cm|m|ft)$/g;
const LONGEST_HEADING = 60;

export function meaningOf(heading: string): Meaning | undefined {
  const text = heading.trim().toLowerCase();
  if (text.length > LONGEST_HEADING) return undefined;
  return MEANINGS.get(text.replace(UNIT, '').replace(/[^\p{L}\d]/gu, ''));
}
