import { expect, test } from 'vitest';
import { mover, mergedRig, pixels } from './merged-rig.ts';

const scene = (rig, attributes, fields = {}, target = { fixture: 'Strip' }) =>
  rig.call('record_scene', { name: 'Scene', settings: [{ ...target, attributes }], ...fields }).id;

test('attributes reach their channels, in 16 bits where there are two', () => {
  const rig = mergedRig([mover('Spot', 1)]);
  rig.call('set_attributes', {
    fixture: 'spot',
    attributes: {
      pan: 0.25,
      zoom: 1,
      color: '#ff8080',
      intensity: 0.2,
      channels: [{ name: 'Shutter', value: 77 }],
    },
  });
  expect(rig.channels(1, 12)).toEqual([0x40, 0x00, 128, expect.anything(), 0, 51, 77, 127, 0, 0, 128, 255]);
});

test('the dimmer and blackout act once on a scene, and never on pan', () => {
  const rig = mergedRig([
    mover('Spot', 1, { tags: ['all'] }),
    pixels('Strip', 1, 13, { gamma: 2, tags: ['All'] }),
  ]);
  rig.call('set_attributes', { tag: 'all', attributes: { color: 'red', pan: 1 } });
  rig.call('set_globals', { dimmer: 0.5 });
  const read = () => [1, 2, 6, 8, 13].flatMap((channel) => rig.channels(channel));
  expect(read()).toEqual([255, 255, 128, 255, 64]);
  rig.call('set_globals', { blackout: true });
  expect(read()).toEqual([255, 255, 0, 0, 0]);
});

test("a colour follows the fixture's order, gamma, balance, cap and dead pixels", () => {
  const fields = { order: 'GRB', gamma: 2, whiteBalance: [1, 1, 0.5], maxBrightness: 0.8, dead: [2] };
  const rig = mergedRig([pixels('Strip', 3, 1, fields)]);
  rig.call('set_attributes', { fixture: 'Strip', attributes: { color: 'rgb(100% 50% 100%)' } });
  expect(rig.channels(1, 9)).toEqual([51, 204, 102, 0, 0, 0, 51, 204, 102]);
  rig.call('set_attributes', { fixture: 'Strip', attributes: { channels: [{ name: 'green', value: 255 }] } });
  expect(rig.channels(1)).toEqual([204]);
});

test('without a dimmer channel, intensity scales the canvas or the colour under it', () => {
  const rig = mergedRig([pixels('Strip', 1, 1)]);
  rig.canvas = 200;
  rig.call('set_attributes', { fixture: 'Strip', attributes: { intensity: 0.4 } });
  expect(rig.channels(1, 3)).toEqual([80, 80, 80]);
  rig.call('recall_scene', { id: scene(rig, { color: 'red' }) });
  expect(rig.channels(1, 3)).toEqual([102, 0, 0]);
});

test('priority decides, then the later recall; the hand beats scenes, and overrides beat the hand', () => {
  const rig = mergedRig([pixels('Strip', 1, 1)]);
  const [high, first, second] = [
    [0.2, 60],
    [0.4, 50],
    [0.6, 50],
  ].map(([red, priority]) => scene(rig, { red }, { priority }));
  const after = (name, input) => (rig.call(name, input), rig.channels(1)[0]);
  expect(after('recall_scene', { id: second })).toBe(153);
  expect(after('recall_scene', { id: high })).toBe(51);
  expect(after('recall_scene', { id: first })).toBe(51);
  expect(after('release_scene', { id: high })).toBe(102);
  expect(after('set_attributes', { fixture: 'Strip', attributes: { red: 1 } })).toBe(255);
  expect(
    after('set_channel_overrides', { output: 'id1', universe: 0, channels: [{ channel: 1, value: 7 }] }),
  ).toBe(7);
  expect(after('release_channel_overrides')).toBe(255);
  expect(after('release_attributes')).toBe(102);
  expect(after('release_scene')).toBe(0);
  expect(rig.merging).toBe(false);
});

test('an interrupted fade carries on from where it stood', () => {
  const rig = mergedRig([pixels('Strip', 1, 1)]);
  rig.canvas = 55;
  const id = scene(rig, { red: 1 }, { fadeSeconds: 10 });
  rig.call('recall_scene', { id });
  expect(rig.channels(1, 2, 5)).toEqual([155, 55]);
  rig.call('release_scene', { id, fadeSeconds: 4 });
  expect(rig.channels(1)).toEqual([155]);
  expect(rig.channels(1, 1, 2)).toEqual([105]);
  rig.call('recall_scene', { id });
  expect(rig.channels(1)).toEqual([105]);
  expect(rig.channels(1, 1, 5)).toEqual([180]);

  // Neither a cut on another attribute nor a new address disturbs it.
  rig.call('set_attributes', { fixture: 'Strip', attributes: { blue: 0 } });
  rig.call('update_fixture', {
    id: 'id2',
    name: 'Renamed',
    patch: { output: 'id1', universe: 0, address: 11 },
  });
  expect(rig.channels(11, 13)).toEqual([180, 55, 0]);
  rig.call('delete_scene', { id });
  expect(rig.channels(11)).toEqual([180]);
  expect(rig.channels(11, 11, 10)).toEqual([55]);
});

test('shutters and wheels snap', () => {
  const rig = mergedRig([mover('Spot', 1)]);
  rig.call('set_attributes', { fixture: 'Spot', attributes: { shutter: 0, speed: 0.8 }, fadeSeconds: 2 });
  expect(rig.channels(5, 7, 1)).toEqual([102, 255, 0]);
});

test("a cue's scenes start with its take, replace the last cue's without a dip, and come with follow-ons", () => {
  const rig = mergedRig([pixels('Strip', 1, 1)]);
  const cue = (number, scenes, fields) => rig.call('record_cue', { number, scenes, ...fields });
  cue(1, [scene(rig, { red: 1, green: 1 })], { followOn: { seconds: 5 } });
  cue(2, [scene(rig, { red: 1, green: 0.2 })], { fadeSeconds: 2 });
  cue(3, []);
  rig.call('recall_scene', { id: scene(rig, { blue: 0.4 }) });
  rig.call('go_cue', { number: 1 });
  expect(rig.channels(1, 3)).toEqual([0, 0, 102]);
  rig.startTake();
  expect(rig.channels(1, 3)).toEqual([255, 255, 102]);
  rig.startTake(1);
  expect(rig.channels(1, 3, 1)).toEqual([255, 153, 102]);
  rig.call('set_cruise_control', { action: 'start' });
  rig.startTake(1);
  expect(rig.channels(1, 3)).toEqual([0, 0, 102]);
});

test('a scene warns of what the rig lacks, plays the rest, and finds a fixture by name once it is there', () => {
  const rig = mergedRig([pixels('Strip', 1, 1)]);
  const settings = ['Away', 'Strip'].map((fixture) => ({ fixture, attributes: { red: 1, pan: 1 } }));
  const { id } = rig.call('record_scene', { name: 'Tour', settings });
  expect(rig.call('recall_scene', { id }).warnings).toEqual([
    'This rig lacks the fixture "Away", so it is left out.',
    'There is no pan on the fixture "Strip".',
  ]);
  expect(rig.call('record_cue', { scenes: [id] }).warnings).toHaveLength(2);
  expect(rig.channels(1, 4)).toEqual([255, 0, 0, 0]);
  rig.call('create_fixtures', { fixtures: [mover('AWAY', 4)] });
  expect(rig.channels(1, 4)).toEqual([255, 0, 0, 255]);
});

test('what is set by hand is captured, and released for part of a group', () => {
  const rig = mergedRig([pixels('Left', 1, 1), pixels('Right', 1, 4)]);
  const group = rig.call('create_group', { name: 'Both', fixtures: ['id2', 'id3'] }).id;
  rig.call('set_attributes', { group, attributes: { red: 0.2, blue: 1 } });
  rig.call('set_attributes', { group: 'both', attributes: { red: 1 } });
  expect(rig.call('record_scene', { name: 'Look' }).settings).toEqual([
    { group: 'Both', id: group, attributes: { blue: 1 } },
    { group: 'Both', id: group, attributes: { red: 1 } },
  ]);
  rig.call('release_attributes', { fixture: 'Left', attributes: ['red'] });
  expect(rig.channels(1, 6)).toEqual([0, 0, 255, 255, 0, 255]);
});

test('mistakes are refused by name', () => {
  const rig = mergedRig([pixels('Strip', 1, 1)]);
  const set = (input) => () =>
    rig.call('set_attributes', { fixture: 'Strip', attributes: { red: 1 }, ...input });
  expect(set({ fixture: 'Stirp' })).toThrow('No fixture answers to the fixture "Stirp"');
  expect(set({ tag: 'front' })).toThrow('give one of fixture, group and tag');
  expect(set({ attributes: { pan: 1 } })).toThrow('there is no pan');
  expect(set({ attributes: { color: 'blurple' } })).toThrow('not a CSS colour');
  const override = (universe, channel) => () =>
    rig.call('set_channel_overrides', { output: 'id1', universe, channels: [{ channel, value: 1 }] });
  expect(override(1, 1)).toThrow('does not send universe 1');
  expect(override(0, 513)).toThrow('ends at channel 512');
  expect(() => rig.call('record_scene', { name: 'Empty' })).toThrow('nothing to capture');
  expect(() => rig.call('record_cue', { scenes: ['gone'] })).toThrow('no scene with the id "gone"');

  const id = scene(rig, { red: 1 });
  rig.call('record_cue', { number: 4, scenes: [id] });
  expect(() => rig.call('delete_scene', { id })).toThrow('used by cue 4');
  rig.call('delete_scene', { id, force: true });
  expect(rig.call('get_cue', { number: 4 }).scenes).toEqual([]);
});

test('a lamp with filters takes its brightness from a colour, unless an intensity is set', () => {
  const rig = mergedRig([mover('Wash', 1, { type: 'generic/cmy-wash', maxBrightness: 0.8 })]);
  rig.call('set_attributes', { fixture: 'Wash', attributes: { color: 'rgb(50% 0% 25%)' } });
  expect(rig.channels(1, 4)).toEqual([102, 0, 255, expect.closeTo(127.5, -0.3)]);
  rig.call('set_attributes', { fixture: 'Wash', attributes: { intensity: 0.25 } });
  rig.call('set_attributes', { fixture: 'Wash', attributes: { color: 'blue' } });
  expect(rig.channels(1, 4)).toEqual([51, 255, 255, 0]);
  rig.call('set_globals', { blackout: true });
  expect(rig.channels(1, 4)).toEqual([0, 255, 255, 0]);
});
