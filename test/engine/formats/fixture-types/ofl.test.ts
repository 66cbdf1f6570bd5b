import { expect, test } from 'vitest';
import { chart, positions, readTypes } from '../../../support/fixture-files.ts';

const color = (name, more = {}) => ({ capability: { type: 'ColorIntensity', color: name }, ...more });
const DIMMER = { capability: { type: 'Intensity' } };
const templateChannels = {
  'R $pixelKey': color('Red'),
  'G $pixelKey': color('Green'),
  'D $pixelKey': DIMMER,
};
const insert = (repeatFor, templates = ['R $pixelKey'], channelOrder = 'perPixel') => ({
  insert: 'matrixChannels',
  repeatFor,
  channelOrder,
  templateChannels: templates,
});
const file = (fields, channels) =>
  JSON.stringify({
    name: 'Glow',
    availableChannels: {},
    templateChannels,
    ...fields,
    modes: [{ name: 'A', channels }],
  });
const modeOf = (fields, channels) => readTypes(file(fields, channels)).modes[0];
const names = (mode) => mode.channels.map(({ name }) => name);

test('the maker comes from the file, its name or its folder', () => {
  const idOf = (name, fields = {}) => readTypes(file(fields, [null]), name).type.id;
  expect(idOf('fixtures/big-light/glow.json')).toBe('big-light/glow');
  expect(idOf('downloads/big-light--glow.json')).toBe('big-light/glow');
  expect(idOf('downloads/x.json', { manufacturerKey: 'acme', fixtureKey: 'glow-2' })).toBe('acme/glow-2');
  expect(idOf('glow.json')).toBe('unknown/glow');
});

test('values are read at the resolution of their channel', () => {
  const shutter = (from, to, shutterEffect) => ({
    dmxRange: [from, to],
    type: 'ShutterStrobe',
    shutterEffect,
  });
  const availableChannels = {
    Red: color('Red', { fineChannelAliases: ['Red 16', 'Red 24'] }),
    Shutter: {
      fineChannelAliases: ['Shutter 16'],
      capabilities: [
        shutter(0, 8191, 'Closed'),
        shutter(8192, 16383, 'Open'),
        shutter(16384, 65535, 'Strobe'),
      ],
    },
    Focus: { defaultValue: '50%', capability: { type: 'Focus' } },
  };
  const mode = modeOf({ availableChannels }, ['Red 16', 'Red', 'Red 24', null, 'Shutter', 'Focus']);
  expect(chart(mode)).toBe('red.fine@0 red@0 other other shutter=47 focus=127');
});

test('a matrix repeats by pixel or by channel, in the order asked for', () => {
  const matrix = { pixelCount: [2, 2, 1] };
  const byColumn = modeOf({ matrix }, [insert('eachPixelYXZ')]);
  expect(names(byColumn)).toEqual(['R (1, 1)', 'R (1, 2)', 'R (2, 1)', 'R (2, 2)']);
  expect(positions(byColumn)).toEqual([
    [0.25, 0.25],
    [0.25, 0.75],
    [0.75, 0.25],
    [0.75, 0.75],
  ]);
  const row = { pixelKeys: [[['10', null, '9']]] };
  const byChannel = modeOf({ matrix: row }, [
    insert('eachPixelABC', ['R $pixelKey', 'G $pixelKey'], 'perChannel'),
  ]);
  expect(chart(byChannel)).toBe('red@0 red@1 green@0 green@1');
  expect(byChannel.emitters).toEqual([
    { name: '9', x: 0.75, y: 0.5 },
    { name: '10', x: 0.25, y: 0.5 },
  ]);
});

test('a group is an emitter, or a master where its pixels have their own colours', () => {
  const matrix = {
    pixelCount: [4, 1, 1],
    pixelGroups: { Right: { x: ['>=3'] }, Left: { name: ['^[12]$'] }, All: 'all' },
  };
  const halves = modeOf({ matrix }, ['D All', 'R Right', 'D Right', 'R Left']);
  expect(chart(halves)).toBe('intensity=255 red@0 intensity@0=255 red@1');
  expect(positions(halves)).toEqual([
    [0.75, 0.5],
    [0.25, 0.5],
  ]);
  expect(chart(modeOf({ matrix }, ['R All', 'D Left', insert('eachPixelXYZ')]))).toBe(
    'red intensity=255 red@0 red@1 red@2 red@3',
  );
});

test('a switching channel is what the resting value selects', () => {
  const band = (dmxRange, target) => ({ dmxRange, type: 'Effect', switchChannels: { Second: target } });
  const availableChannels = (defaultValue) => ({
    Program: { defaultValue, capabilities: [band([0, 99], 'Speed'), band([100, 255], 'constructor')] },
    Speed: { capability: { type: 'EffectSpeed' } },
    constructor: DIMMER,
  });
  expect(chart(modeOf({ availableChannels: availableChannels(0) }, ['Program', 'Second']))).toBe(
    'other other',
  );
  expect(chart(modeOf({ availableChannels: availableChannels(100) }, ['Program', 'Second']))).toBe(
    'other=100 intensity@0=255',
  );
});

test.each([
  [
    'a redirect',
    JSON.stringify({ name: 'old', redirectTo: 'acme/new' }),
    /redirect to the fixture acme\/new/,
  ],
  ['a channel that is not defined', file({}, ['toString']), /"toString"/],
  ['a cut-off file', file({}, [null]).slice(0, -9), /not valid JSON/],
  ['a wrong field', file({ matrix: { pixelCount: [1] } }, [null]), /matrix\.pixelCount/],
  ['a billion pixels', file({ matrix: { pixelCount: [1000, 1000, 1000] } }, [null]), /over 16384 pixels/],
  [
    'a pattern that never ends',
    file({ matrix: { pixelCount: [2, 1, 1], pixelGroups: { A: { name: ['(a+)+$'] } } } }, [null]),
    /too intricate/,
  ],
])('%s is refused with its cause', (_what, text, message) => {
  expect(() => readTypes(text)).toThrow(message);
});
