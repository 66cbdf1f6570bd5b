import { expect, test } from 'vitest';
import { imported, zipOf } from './importing.ts';

const layout = (models, groups = '') =>
  `<xrgb><models>${models.join('')}</models><modelGroups>${groups}</modelGroups></xrgb>`;
const line = (name, start, nodes = 10, more = '') =>
  `<model name="${name}" DisplayAs="Single Line" parm1="1" parm2="${nodes}" StartChannel="${start}" WorldPosX="0" X2="30" ${more}/>`;

test.each([
  ['DisplayAs="Horiz Matrix" parm1="1" parm2="4" parm3="2"', ['75,75', '125,75', '125,25', '75,25']],
  [
    'DisplayAs="Horiz Matrix" parm1="2" parm2="2" StartSide="T" Dir="R"',
    ['125,25', '75,25', '125,75', '75,75'],
  ],
  [
    'DisplayAs="Matrix" Vertical="true" NumStrings="1" NodesPerString="4" StrandsPerString="2"',
    ['75,75', '75,25', '125,25', '125,75'],
  ],
  [
    'DisplayAs="Vert Matrix" parm1="1" parm2="4" parm3="2" NoZigZag="true"',
    ['75,75', '75,25', '125,75', '125,25'],
  ],
  [
    'DisplayAs="Horiz Matrix" parm1="1" parm2="4" AlternateNodes="true"',
    ['25,50', '125,50', '175,50', '75,50'],
  ],
])('a matrix with %s', (attributes, leds) => {
  expect(imported(`<matrixmodel name="M" ${attributes}/>`).leds()).toEqual(leds);
});

test.each([
  ['<custommodel name="C" CustomModel="3,;,1"/>', ['150,100', 'NaN,NaN', '50,0']],
  ['<custommodel name="C" CustomModelCompressed="3,0,0;1,1,1"/>', ['150,100', 'NaN,NaN', '50,0']],
  ['<custommodel name="C" CustomModel="1,2" ScaleX="1.5" RotateZ="90"/>', ['100,100', '100,0']],
  [
    '<model name="L" DisplayAs="Single Line" parm2="3" Dir="R" X2="1.5" Y2="1.5"/>',
    ['150,0', '100,50', '50,100'],
  ],
  ['<polylinemodel name="P" parm2="3" PointData="0,0,0,2,0,0,2,1,0"/>', ['0,83', '133,83', '200,17']],
  ['<archesmodel name="A" parm1="1" parm2="3" X2="3"/>', ['0,100', '100,0', '200,100']],
  ['<treemodel name="T" DisplayAs="Tree Flat" parm1="2" parm2="2"/>', ['50,100', '89,0', '150,100', '111,0']],
])('the shape of %s', (model, leds) => {
  expect(imported(model).leds()).toEqual(leds);
});

test('start channels of every form, without the networks', () => {
  const models = [
    line('A', '!Roof:1'),
    line('B', '&gt;A:1'),
    line('C', '@B:100'),
    line('D', '#127.0.0.9:3:508'),
    line('E', '&gt;D:1'),
    line('F', '&gt;F:1'),
  ];
  const { patches, outputs, unmapped } = imported(layout(models));
  expect(patches).toEqual(['1', '31', '130', '3/508', '4/28', undefined]);
  expect(outputs.map(({ name, protocol, host }) => [name, protocol, host])).toEqual([
    ['Roof', 'ddp', undefined],
    ['127.0.0.9', 'sacn', undefined],
  ]);
  expect(unmapped.map(({ item }) => item)).toEqual(['F']);
  expect(imported(layout([line('A', '529')]), { output: 'sacn' }).patches).toEqual(['2/19']);
});

test('the networks give protocols and universes', () => {
  const universe = (number) =>
    `<network ComPort="127.0.0.2" BaudRate="${number}" NetworkType="E131" MaxChannels="512"/>`;
  const { patches, outputs, unmapped } = imported(
    zipOf({
      'show/xlights_rgbeffects.xml': layout([
        line('A', '!Roof:511'),
        line('B', '&gt;A:1'),
        line('C', '1028'),
      ]),
      'show/xlights_networks.xml': `<Networks><Controller Name="Roof">${universe(20) + universe(21)}</Controller>
        <Controller Name="Tree"><network ComPort="127.0.0.3" NetworkType="DDP" MaxChannels="90"/></Controller></Networks>`,
    }),
  );
  expect([patches, unmapped]).toEqual([['20/511', '21/29', '4'], []]);
  expect(outputs).toMatchObject([
    { name: 'Roof', protocol: 'sacn', splitPixels: true, hostInFile: '127.0.0.2' },
    { name: 'Tree', protocol: 'ddp' },
  ]);
});

test.each(['BaudRate="1" MaxChannels="30.5"', 'BaudRate="1.5" MaxChannels="510"'])(
  'a network with %s leaves its model unpatched, and says why',
  (numbers) => {
    const network = `<network ComPort="127.0.0.2" NetworkType="E131" NumUniverses="2" ${numbers}/>`;
    const { patches, unmapped } = imported(
      zipOf({
        'xlights_rgbeffects.xml': layout([line('A', '34', 1)]),
        'xlights_networks.xml': `<Networks>${network}</Networks>`,
      }),
    );
    expect([patches, unmapped[0].reason]).toEqual([[undefined], expect.stringContaining('whole number')]);
  },
);

test('other kinds keep their channels, and what differs is listed', () => {
  const star =
    '<model name="Star" DisplayAs="Star" parm1="2" parm2="5" StartChannel="1" StringType="WRGB Nodes"/>';
  const groups = '<modelGroup name="In" models="Star,Star/Tip"/><modelGroup name="All" models="In,A,All"/>';
  const result = imported(layout([star, line('A', '&gt;Star:1', 200)], groups), { output: 'sacn' });
  expect(result.patches).toEqual(['1/1', undefined]);
  expect(result.fixtures[0]).toMatchObject({
    type: 'generic/rgbw-pixel',
    order: 'WRGB',
    layout: { count: 10 },
  });
  expect(result.groups).toEqual([
    ['In', ['Star']],
    ['All', ['Star', 'A']],
  ]);
  // xLights splits a pixel of A between the universes.
  expect(result.unmapped.map(({ item }) => item)).toEqual(['Star', 'Group "In"', 'Group "All"', 'A']);
});

test.each([
  ['RGB Nodes', 4, 400, '1/4'],
  ['RGB Nodes', 2, 169, '1/2'],
  ['RGB Nodes', 2, 170, undefined],
  ['RGB Nodes', 3, 400, undefined],
  ['RGBW Nodes', 3, 254, '1/3'],
  ['RGBW Nodes', 1, 128, undefined],
])(
  '%s from channel %i, %i of them, are patched as xLights sends them or not at all',
  (type, start, nodes, patch) => {
    const model = line('A', `#1:${start}`, nodes, `StringType="${type}"`);
    const { patches, unmapped } = imported(layout([model]), { output: 'sacn' });
    expect(patches).toEqual([patch]);
    expect(unmapped.map(({ reason }) => reason)).toEqual(
      patch ? [] : [expect.stringContaining('510 channels')],
    );
  },
);

test('strings with their own start channels are fixtures of their own', () => {
  const model = line('A', '1', 2, 'Advanced="1" String1="1" String2="100"').replace('parm1="1"', 'parm1="2"');
  expect(imported(layout([model])).patches).toEqual(['1', '100']);
});

test('a huge model is refused before it is built', () => {
  expect(() => imported('<matrixmodel name="M" parm1="1000000" parm2="1000000"/>')).toThrow(
    /over 4000000 LEDs/,
  );
});

test.each([undefined, 'ddp', 'sacn'])(
  'a model that starts before channel 1 is not patched to %s',
  (output) => {
    const { patches, unmapped } = imported(layout([line('A', '!Roof:0')]), { output });
    expect([patches, unmapped.map(({ item }) => item)]).toEqual([[undefined], ['A']]);
  },
);
