import { expect, test } from 'vitest';
import { flatShader } from '../../../support/looks.ts';
import { mergedRig, mover, pixels } from './merged-rig.ts';

const knob = { kind: 'control', name: 'knob' };

function started(fixtures) {
  const rig = mergedRig(fixtures);
  rig.startTake();
  return rig;
}

test('a wave runs across a group in its order, in 16 bits, through a rename, a change of rig and a new source', () => {
  const rig = started([1, 13, 25, 37].map((address, i) => mover(`Head ${i}`, address)));
  const fixtures = rig.state.rig.fixtures.map(({ id }) => id).reverse();
  const { id } = rig.call('create_group', { name: 'Heads', fixtures });
  const modulator = { kind: 'lfo', shape: 'ramp', period: { seconds: 10 } };
  rig.call('modulate_parameter', { address: 'group/heads/pan', modulator, spread: 1 });
  const pans = (seconds) => {
    const bytes = rig.channels(1, 48, seconds);
    return [36, 24, 12, 0].map((at) => Math.round(((bytes[at] * 256 + bytes[at + 1]) / 65_535) * 1e4) / 1e4);
  };
  expect(pans(1)).toEqual([0.1, 0.85, 0.6, 0.35]);
  rig.call('update_group', { id, name: 'Movers' });
  rig.call('modulate_parameter', {
    address: 'group/Movers/pan',
    modulator: { ...modulator, period: { seconds: 100 } },
    spread: 1,
  });
  expect(pans(1)).toEqual([0.11, 0.86, 0.61, 0.36]);
  expect(rig.call('get_modulation').wires).toHaveLength(1);
  rig.state.library.set('/sources/flat', { shader: flatShader('1') });
  rig.call('activate_content', { path: '/sources/flat' });
  rig.startTake();
  expect(pans(1)).toEqual([0.12, 0.87, 0.62, 0.37]);
  rig.call('remove_modulation');
  expect([pans(1), rig.merging]).toEqual([[0.5, 0.5, 0.5, 0.5], false]);
});

test('a depth moves around what the hand has set, and stops at the ends', () => {
  const rig = started([mover('Spot', 1)]);
  rig.call('set_parameter', { address: 'fixture/Spot/zoom', value: 0.2 });
  rig.call('modulate_parameter', {
    address: 'fixture/Spot/zoom',
    modulator: knob,
    depth: 0.8,
    centered: true,
  });
  const zoomAt = (value) => (rig.call('set_control_value', { name: 'knob', value }), rig.channels(12)[0]);
  expect([0, 0.5, 1].map(zoomAt)).toEqual([0, 51, 153]);
});

test('levels obey the cap, the dimmer and blackout, and intensity dims pixels that have no channel for it', () => {
  const rig = started([
    mover('Spot', 1, { tags: ['all'], maxBrightness: 0.8 }),
    pixels('Strip', 2, 13, { tags: ['all'], gamma: 2 }),
  ]);
  rig.canvas = 200;
  rig.call('modulate_parameter', { address: 'tag/all/intensity', modulator: knob });
  rig.call('set_control_value', { name: 'knob', value: 0.5 });
  rig.call('modulate_parameter', { address: 'fixture/Spot/red', modulator: knob });
  expect([...rig.channels(6), ...rig.channels(8), ...rig.channels(13, 18)]).toEqual([
    128, 102, 50, 50, 50, 50, 50, 50,
  ]);
  rig.call('set_globals', { dimmer: 0.5 });
  expect(rig.channels(6)).toEqual([64]);
  rig.call('set_globals', { blackout: true });
  expect([...rig.channels(6), ...rig.channels(13)]).toEqual([0, 0]);
});

test("a cue's wires fade in with it, straight from those of the cue before", () => {
  const rig = started([mover('Spot', 1)]);
  for (const [number, level] of [0.6, 1, undefined].entries()) {
    const wires = level ? [{ from: 'k', to: 'fixture/Spot/zoom', range: [level, level] }] : [];
    const contents = { modulation: { modulators: [{ id: 'k', ...knob }], wires } };
    rig.call('record_cue', { number: number + 1, fadeSeconds: number && 10, contents });
  }
  const rest = rig.channels(12)[0];
  const go = (number) => (rig.call('go_cue', { number }), rig.startTake());
  rig.call('go_cue', { number: 1 });
  expect(rig.channels(12, 12, 1)).toEqual([rest]);
  rig.startTake();
  expect(rig.channels(12)).toEqual([153]);
  go(2);
  expect([rig.channels(12, 12, 5), rig.channels(12, 12, 5)]).toEqual([[204], [255]]);
  go(3);
  expect(rig.channels(12, 12, 5)).toEqual([Math.round((255 + rest) / 2)]);
  expect([rig.channels(12, 12, 6), rig.merging]).toEqual([[rest], false]);
});

test('a fixture that the rig lacks is refused live, and warned of in a cue', () => {
  const rig = started([pixels('Strip', 1, 1)]);
  const pan = { address: 'fixture/Strip/pan', modulator: knob };
  expect(() => rig.call('modulate_parameter', pan)).toThrow(/no pan on the fixture "Strip"/);
  const modulation = { modulators: [{ id: 'k', ...knob }], wires: [{ from: 'k', to: 'group/Heads/pan' }] };
  expect(rig.call('record_cue', { contents: { modulation } }).warnings).toEqual([
    'The wire to group/Heads/pan moves nothing: no fixture answers to the group "Heads".',
  ]);
});
