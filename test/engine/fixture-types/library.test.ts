import { expect, test } from 'vitest';
import { completeType } from '../../../engine/fixture-types/complete.ts';
import { controlsOf } from '../../../engine/fixture-types/controls.ts';
import { addTypes } from '../../../engine/fixture-types/library.ts';
import { findMode, findType, typesUsedBy } from '../../../engine/fixture-types/lookup.ts';
import { packType } from '../../../engine/fixture-types/packing.ts';
import { blankState } from '../../../engine/state.ts';
import { chart } from '../../support/fixture-files.ts';

const draft = (channels, more = {}) => ({
  manufacturer: 'Acme',
  name: 'Lamp',
  modes: [{ name: 'A', channels }],
  ...more,
});
const lamp = (attribute, id) => completeType(draft([{ attribute }]), id);

test.each([
  ['generic/rgbw-pixel', undefined, 'red@0 green@0 blue@0 white@0'],
  ['generic/dimmer', '16-BIT', 'intensity@0=255 intensity.fine@0=255'],
  ['generic/rgb-par', 'Dimmer, colours', 'intensity=255 red@0 green@0 blue@0'],
  [
    'generic/moving-head',
    '8-bit',
    'pan=128 tilt=128 speed intensity=255 shutter=255 red@0 green@0 blue@0 white@0 zoom=128',
  ],
])('%s is built in', (id, mode, expected) => {
  expect(chart(findMode(findType(blankState(), id), mode))).toBe(expected);
});

test('a fine channel joins the coarse one of its attribute and emitter, wherever it stands', () => {
  const red = (emitter, byte) => ({ attribute: 'red', emitter, byte });
  const [mode] = completeType(draft([red(1, 'fine'), red(0), red(1), red(0, 'fine')])).modes;
  expect(controlsOf(mode).map(({ emitter, coarse, fine }) => [emitter, coarse, fine])).toEqual([
    [0, 1, 3],
    [1, 2, 0],
  ]);
  expect(mode.emitters).toEqual([
    { x: 0.25, y: 0.5 },
    { x: 0.75, y: 0.5 },
  ]);
});

test('a draft that contradicts itself is refused at the field', () => {
  expect(() => completeType(draft([{ attribute: 'pan', byte: 'fine' }]))).toThrow(/channels\.0\.byte/);
  expect(() => completeType(draft([{ attribute: 'red', emitter: 1e9 }]))).toThrow(/channels\.0\.emitter/);
  const two = [0, 1].map((emitter) => ({ attribute: 'red', emitter }));
  expect(() => completeType(draft(two, { pixel: true }))).toThrow(/one emitter/);
});

test('adding types overwrites none and repeats none', () => {
  const types = [lamp('red'), lamp('blue'), lamp('red'), lamp('uv', 'generic/dimmer')].map(packType);
  const { state, kept } = addTypes(blankState(), types);
  expect(kept.map(({ id }) => id)).toEqual(['acme/lamp', 'acme/lamp-2', 'acme/lamp', 'generic/dimmer-2']);
  expect(chart(findType(state, 'acme/lamp-2').modes[0])).toBe('blue@0');
  const again = addTypes(state, [types[1]]);
  expect(again.state).toBe(state);
  expect(again.kept[0].id).toBe('acme/lamp-2');
});

test("a rig's own copy wins, and it carries just the types in use", () => {
  const { state } = addTypes(blankState(), [packType(lamp('red'))]);
  const moved = { ...state, rig: { ...state.rig, fixtureTypes: [lamp('blue')] } };
  expect(chart(findType(moved, 'acme/lamp').modes[0])).toBe('blue@0');
  expect(typesUsedBy(moved, [{ type: 'acme/lamp' }])).toBe(moved.rig.fixtureTypes);
  expect(typesUsedBy(moved, [{ type: 'generic/dimmer' }]).map(({ id }) => id)).toEqual(['generic/dimmer']);
});
