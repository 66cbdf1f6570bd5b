import { expect, test } from 'vitest';
import {
  chart,
  positions,
  preset,
  qxf,
  qxfChannel,
  readTypes,
  rgbPresets,
} from '../../../support/fixture-files.ts';

const modeOf = (...args) => readTypes(qxf(...args)).modes[0];
const DIMMER = preset('Dimmer', 'IntensityMasterDimmer');
const SHUTTER = qxfChannel('Shutter', 'Shutter', [
  [0, 9, 'Closed'],
  [10, 20, 'Shutter open'],
  [21, 255, 'Strobe'],
]);

test('a moving head rests centred and open, with its 16-bit channels joined', () => {
  const wheel = qxfChannel('Colour', 'Colour', [
    [0, 127, 'Red'],
    [128, 255, 'White'],
  ]);
  const channels = [
    preset('Pan', 'PositionPan'),
    preset('Tilt', 'PositionTilt'),
    preset('Pan fine', 'PositionPanFine'),
    preset('Tilt fine', 'PositionTiltFine'),
    SHUTTER,
    wheel,
    DIMMER,
    preset('Dimmer fine', 'IntensityMasterDimmerFine'),
  ];
  const { type } = readTypes(qxf(channels.join(''), { model: 'Spot 5+' }));
  expect(type.id).toBe('acme/spot-5-plus');
  expect(chart(type.modes[0])).toBe(
    'pan=128 tilt=128 pan.fine tilt.fine shutter=15 colorWheel=255 intensity@0=255 intensity.fine@0=255',
  );
});

test('heads fill the layout, and a channel in all of them is a master', () => {
  const mode = modeOf(DIMMER + [1, 2, 3, 4].map(rgbPresets).join(''), {
    heads: [
      [0, 1, 2, 3],
      [0, 4, 5, 6],
      [0, 7, 8, 9],
      [0, 10, 11, 12],
    ],
    more: '<Physical><Layout Width="2" Height="2"/></Physical>',
  });
  expect(mode.channels.map(({ emitter }) => emitter)).toEqual([
    undefined,
    0,
    0,
    0,
    1,
    1,
    1,
    2,
    2,
    2,
    3,
    3,
    3,
  ]);
  expect(positions(mode)).toEqual([
    [0.25, 0.25],
    [0.75, 0.25],
    [0.25, 0.75],
    [0.75, 0.75],
  ]);
});

test('colours beside the heads are masters, unless named for a lamp of their own', () => {
  const heads = [
    [3, 4, 5],
    [6, 7, 8],
  ];
  const cells = rgbPresets(' 1') + rgbPresets(' 2');
  expect(chart(modeOf(rgbPresets() + cells, { heads }))).toMatch(/^red green blue red@0 /);
  expect(chart(modeOf(rgbPresets(' beam') + cells, { heads }))).toMatch(/^red@0 green@0 blue@0 red@1 /);
});

test('repeated colours or dimmers make cells where the file names no heads', () => {
  expect(chart(modeOf(rgbPresets(' 1') + rgbPresets(' 2')))).toBe(
    'red@0 green@0 blue@0 red@1 green@1 blue@1',
  );
  const pack = DIMMER + preset('Ch 1', 'IntensityDimmer') + preset('Ch 2', 'IntensityDimmer');
  expect(chart(modeOf(pack))).toBe('intensity=255 intensity@0=255 intensity@1=255');
});

test('a dimmer that also strobes is kept to its dimming band', () => {
  const both = (label) =>
    qxfChannel('Dimmer/Strobe', 'Intensity', [
      [0, 7, 'Off'],
      [8, 134, label],
      [135, 255, 'Strobe'],
    ]);
  expect(modeOf(both('Dimmer 0-100%')).channels[0]).toMatchObject({
    attribute: 'intensity',
    range: [0, 134],
    rest: 134,
  });
  expect(modeOf(both('100% - 0%')).channels[0]).toMatchObject({ range: [134, 8], rest: 8 });
});

test('macros leave mixing LEDs in charge', () => {
  const macro = qxfChannel('Macro', 'Colour', [
    [0, 9, 'Blackout'],
    [10, 255, 'White'],
  ]);
  const program = qxfChannel('Program', 'Effect', [
    [0, 9, 'Blackout'],
    [10, 20, 'RGB mode'],
    [21, 255, 'Auto'],
  ]);
  expect(chart(modeOf(rgbPresets() + macro + program))).toBe('red@0 green@0 blue@0 colorWheel other=15');
});

test('cyan is a filter only beside magenta and yellow', () => {
  const colors = (...names) => names.map((name) => preset(name, `Intensity${name}`)).join('');
  expect(chart(modeOf(colors('Cyan', 'Magenta', 'Yellow')))).toBe('cyan@0 magenta@0 yellow@0');
  expect(chart(modeOf(colors('Red', 'Cyan', 'Yellow')))).toBe('red@0 cyanLed@0 amber@0');
});

test('smoke and lasers stay off', () => {
  expect(chart(modeOf(DIMMER, { type: 'Smoke' }))).toBe('other');
  expect(chart(modeOf(DIMMER + SHUTTER + rgbPresets(), { type: 'Laser' }))).toBe(
    'other other other other other',
  );
  expect(chart(modeOf(preset('Fog', 'IntensityDimmer') + DIMMER + rgbPresets(), { type: 'Smoke' }))).toBe(
    'other intensity=255 red@0 green@0 blue@0',
  );
});

test('a shutter is closed in blackout only where nothing else darkens the light', () => {
  const [alone] = modeOf(SHUTTER).channels;
  const [, dimmed] = modeOf(DIMMER + SHUTTER).channels;
  expect([alone.closed, dimmed.closed]).toEqual([0, undefined]);
  expect(alone.rest).toBe(dimmed.rest);
  expect(alone.rest).toBeGreaterThan(0);
});

test('an alias counts only in the band where its channel rests', () => {
  const alias = (target) => `<Alias Mode="Main" Channel="Second" With="${target}"/>`;
  const control = qxfChannel('Control', 'Effect', [
    [0, 9, 'No function', alias('Dimmer')],
    [10, 255, 'Auto', alias('Shutter')],
  ]);
  const channels = control + preset('Second', 'NoFunction') + DIMMER + SHUTTER;
  expect(chart(modeOf(channels, { listed: ['Control', 'Second'] }))).toBe('other intensity@0=255');
});

test('a broken mode is reported and the others are kept', () => {
  const more =
    '<Mode Name="Bad"><Channel Number="0">Ghost</Channel></Mode><Mode Name="main"><Channel Number="0">Dimmer</Channel></Mode>';
  const { modes, unmapped } = readTypes(qxf(DIMMER, { more }));
  expect(modes.map(({ name }) => name)).toEqual(['Main', 'main (2)']);
  expect(unmapped).toEqual([{ item: 'Lamp, mode "Bad"', reason: expect.stringContaining('"Ghost"') }]);
});
