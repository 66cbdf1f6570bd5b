import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { completeType } from '../../../engine/fixture-types/complete.ts';
import { patchSheet } from '../../../engine/importing/patch-sheet.ts';
import { imported, RIG } from './importing.ts';

test('an absolute address is the same as its universe and channel, on any protocol', () => {
  for (const output of ['artnet', 'sacn', undefined]) {
    expect(imported('Name,Address\nA,529\nB,2/20', { output }).patches).toEqual(['2/17', '2/20']);
  }
  expect(imported('Universe,Address\n0,1').outputs[0].protocol).toBe('artnet');
});

test('a clash or an impossible address costs only that fixture its patch', () => {
  const { rig } = imported('Name,Pixels,Address\nOld,2,1/1', { output: 'sacn' });
  const list = 'Name,Address\nA,1/6\nB,1/7\nC,1/9\nD,1/510\nE,0/1\nF,2/511';
  const { patches, unmapped } = imported(list, { rig, output: 'sacn' });
  expect(patches).toEqual([undefined, '1/7', undefined, '1/510', undefined, undefined]);
  expect(unmapped.map(({ item }) => item)).toEqual(['A (Row 2)', 'C (Row 4)', 'E (Row 6)', 'F (Row 7)']);
  expect(unmapped[0].reason).toMatch(/"Old" and "A" both use channel 6 of universe 1.* 1\/6/);
});

test('a new host is sent to only when the call asks', () => {
  const list = 'Name,Output,IP,Address\nA,1,127.0.0.2,1/1\nB,1,127.0.0.3,1/1\nC,2,239.255.0.1,1/1';
  const rig = {
    ...RIG,
    outputs: [{ id: 'live', name: 'Live', protocol: 'sacn', host: '127.0.0.2', sync: false }],
  };
  const hostsOf = (options) =>
    imported(list, { rig, ...options }).outputs.map(({ created, host }) => [created, host]);
  expect(hostsOf({})).toEqual([
    [false, '127.0.0.2'],
    [true, undefined],
    [true, undefined],
  ]);
  expect(hostsOf({ useHosts: true })).toEqual([
    [false, '127.0.0.2'],
    [true, '127.0.0.3'],
    [true, undefined],
  ]);
  expect(imported(list).patches).toEqual(['1/1', '1/1', '1/1']);
});

const NODES = {
  ...RIG,
  outputs: [
    { id: 'n1', name: 'Node', protocol: 'artnet', host: '127.0.0.2', port: 7000, sync: false },
    { id: 'w1', name: 'WLED', protocol: 'ddp', host: '127.0.0.3', sync: false },
  ],
};
const outputsOf = (list) => imported(list, { rig: NODES }).fixtures.map(({ patch }) => patch?.output);

test("a row finds the rig's output by its id or its host", () => {
  expect(outputsOf('Output,Address\nn1,1/1\n127.0.0.3,1')).toEqual(['n1', 'w1']);
  expect(outputsOf('Output,Host,Address\n1,127.0.0.2,1/1\n2,127.0.0.2,2/1')).toEqual(['n1', 'n1']);
  expect(outputsOf('Host,Address\n127.0.0.2:7001,1/1')).not.toEqual(['n1']);
});

test('a host that is written once holds for the rows of that output below it', () => {
  const list = 'Output,Host,Address\nNode,127.0.0.2,1/1\nNew,127.0.0.9,1/1\nnode,,2/1\nNew,,2/1';
  const [node, fresh, ...others] = outputsOf(list);
  expect([node, ...others]).toEqual(['n1', 'n1', fresh]);
});

test('only a row of a DDP output may leave its universe empty', () => {
  const list = 'Output,Universe,Address\nNode,1,1\n';
  expect(imported(`${list}WLED,,4`, { rig: NODES }).patches).toEqual(['1/1', '4']);
  expect(() => outputsOf(`${list}Node,,4`)).toThrow('Row 3, column "Universe": the cell is empty');
});

test('an output is the same in any letter case', () => {
  expect(imported('Output,Address\nBühne,1\nBÜHNE,4').outputs).toHaveLength(1);
});

test.each([
  [',,,', 'generic/rgb-pixel', undefined],
  [',,10,40', 'generic/rgbw-pixel', undefined],
  ['WS2812B,,10,', 'generic/rgb-pixel', undefined],
  ['grbw strip,,10,', 'generic/rgbw-pixel', undefined],
  ['RGB Pixel,16-BIT,10,60', 'generic/rgb-pixel', '16-bit'],
  ['RGB bar,,4,', 'generic/rgb-bar', '4 cells'],
  ['dimmer,,,2', 'generic/dimmer', '16-bit'],
  ['dimmer,,,5', 'placeholder/dimmer-5ch', undefined],
  ['dimmer,2 ch,,', 'generic/dimmer', '16-bit'],
  ['dimmer,2,,', 'placeholder/dimmer-1ch', undefined],
  ['Spot,16-Channel,,', 'placeholder/spot-16ch', undefined],
  ['Moving head,,,', 'generic/moving-head', undefined],
  ['SK6812 RGBW,,10,', 'generic/rgbw-pixel', undefined],
  ['SK6812,,10,', 'placeholder/sk6812-3ch-pixel', undefined],
  ['WS2811 12V,,10,', 'generic/rgb-pixel', undefined],
  ['constructor,,,7', 'placeholder/constructor-7ch', undefined],
  ['Tube,,10,50', 'placeholder/tube-5ch-pixel', undefined],
])('the type of the row %s', (row, type, mode) => {
  const { fixtures, unmapped } = imported(`Address,Type,Mode,Pixels,Channels\n1,${row}`);
  expect([fixtures[0].type, fixtures[0].mode]).toEqual([type, mode]);
  expect(unmapped).toHaveLength(type.startsWith('placeholder') ? 1 : 0);
});

test('namesakes in the library are told apart by their modes, or count as one if those agree', () => {
  const lamp = (id, name, ...attributes) =>
    completeType(
      {
        manufacturer: 'Acme',
        name,
        modes: [{ name: 'Main', channels: attributes.map((attribute) => ({ attribute })) }],
      },
      id,
    );
  const fixtureTypes = [
    lamp('acme/spot', 'Spot', 'intensity', 'pan'),
    lamp('acme/spot-2', 'Spot', 'intensity', 'pan'),
    lamp('acme/spot-3', 'Spot', 'intensity'),
    lamp('acme/generic-rgb', 'Generic RGB', 'red', 'green', 'blue'),
  ];
  const list = 'Type,Mode,Pixels\nSpot,2ch,\nSpot,1ch,\nSpot,Main,\nGeneric RGB,,1\nGeneric RGB,,50';
  expect(imported(list, { rig: { ...RIG, fixtureTypes } }).fixtures.map(({ type }) => type)).toEqual([
    'acme/spot',
    'acme/spot-3',
    'placeholder/spot-1ch',
    'acme/generic-rgb',
    'generic/rgb-pixel',
  ]);
});

test('strips at positions in metres keep their proportions', () => {
  const { leds } = imported('Pixels,Address,X,Y\n2,1,10,3\n2,7,14,3');
  expect([0, 1].flatMap(leds)).toEqual(['25,50', '75,50', '125,50', '175,50']);
});

const LIST = `Name,Type,Pixels,Footprint,Output,Protocol,Universe,Address,Groups,Tags,Split pixels
A,GRB,200,,Left,Art-Net,0,4,"Wall,""Up, high""",007,
B,Mystery,,9,Right,sACN,1,504,Wall,,yes
C,RGBW,300,,=Net,DDP,,1000,,,
D,Moving head,,,,,,,,,`;

test('the patch sheet lists where each fixture starts and ends', async () => {
  const [, first, , third] = (await patchSheet(imported(LIST).rig)).split('\r\n');
  expect(first).toMatch(/^A,generic\/rgb-pixel,8-bit,GRB,200,600,Left,Art-Net,,,0,4,U1\/93,/);
  expect(third).toMatch(/^C,generic\/rgbw-pixel,8-bit,,300,1200,'=Net,DDP,,,,1000,2199,/);
});

test('the patch sheet gives the same rig again, whatever the names', async () => {
  const base = imported(LIST).rig;
  const awkward = fc.constantFrom(
    '=1+1',
    "'=",
    '"',
    'a,b',
    'a;=b',
    'a\nb',
    'a\r\nb',
    'Total',
    'Name',
    '-',
    '1/2',
    '灯',
  );
  const name = fc.oneof(
    awkward,
    fc
      .string({ minLength: 1 })
      .map((text) => text.trim())
      .filter(Boolean),
  );
  const withoutIds = async (rig) => (await patchSheet(rig)).replace(/,id\d+\r/g, '');
  await fc.assert(
    fc.property(fc.array(name, { minLength: 4, maxLength: 4 }), async (names) => {
      const rig = {
        ...base,
        fixtures: base.fixtures.map((fixture, index) => ({ ...fixture, name: names[index] })),
      };
      const again = imported(await patchSheet(rig));
      expect(again.fixtures.map((fixture) => fixture.name)).toEqual(names);
      expect(again.patches).toEqual(['0/4', '1/504', '1000', undefined]);
      expect(await withoutIds(again.rig)).toBe(await withoutIds(rig));
      expect(imported(await patchSheet(rig), { rig }).rig).toEqual(rig);
    }),
    { numRuns: 40 },
  );
});
