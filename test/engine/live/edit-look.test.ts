import { beforeEach, expect, test } from 'vitest';
import { Desk } from '../../support/desk.ts';

let desk;
const path = '/sources/every-type';
const addGain = async (input = {}) => (await desk.call('add_effect', { path: '/effects/gain', ...input })).id;

beforeEach(() => void (desk = new Desk()));

test('natural values reach the shader as its components', async () => {
  const parameters = {
    level: 2,
    count: 8,
    shape: 'square',
    invert: true,
    centre: [1, 2],
    tint: 'RGB(0 255 51 / 50%)',
  };
  const source = await desk.call('activate_content', { path, parameters });
  expect(source.parameters).toEqual({ ...parameters, shape: 20, flash: false, constructor: 0.25 });
  expect(desk.look.source.values).toEqual({
    level: [2],
    count: [8],
    shape: [20],
    invert: [1],
    centre: [1, 2],
    tint: [0, 1, 0.2, 0.5],
  });
});

test.each([
  ['level', 2.01, /number from 0 to 2/],
  ['level', '1', /number from 0 to 2/],
  ['count', 2.5, /whole number from 1 to 8/],
  ['shape', 1, /10 \("Round"\), 20 \("Square"\)/],
  ['invert', 1, /true or false/],
  ['centre', [1.5, 1], /from \[0, 0\] to \[1, 2\]/],
  ['centre', [1], /\[x, y\]/],
  ['tint', 'reddish', /not a CSS colour/],
  ['tint', 'color(nothing 1', /not a CSS colour/],
  ['tint', 'color(display-p3 0 1 0)', /outside sRGB/],
  ['toString', 1, /which has level, count, shape/],
])('%s = %j is refused by name', async (name, value, message) => {
  const refusal = await desk.refusal('activate_content', { path, parameters: { [name]: value } });
  expect(refusal.errors).toEqual([{ path: `parameters.${name}`, message: expect.stringMatching(message) }]);
});

test('a source and an effect do not stand in for each other', async () => {
  expect((await desk.refusal('activate_content', { path: '/effects/gain' })).hint).toMatch(/add_effect/);
  expect((await desk.refusal('add_effect', { path })).code).toBe('VALIDATION_FAILED');
  expect((await desk.refusal('add_effect', { path: '/effects/none' })).code).toBe('NOT_FOUND');
});

test('a change of source cuts unless the setting or the call gives a time', async () => {
  const fadeOf = async (input) => {
    await desk.call('activate_content', { path, ...input });
    return desk.plan.takes[0].fade.seconds;
  };
  expect(await fadeOf({})).toBe(0);
  await desk.call('update_settings', { sourceSwitchFadeSeconds: 2 });
  expect([await fadeOf({}), await fadeOf({ fadeSeconds: 0 })]).toEqual([2, 0]);
});

test('edits stay within the take and keep the other values', async () => {
  await desk.call('activate_content', { path, parameters: { count: 3 } });
  const take = desk.plan.takes[0].id;
  await desk.call('update_source', { parameters: { level: 0 }, followBeat: true });
  const id = await addGain({ mix: 0.5 });
  await desk.call('update_effect', { id, enabled: false, parameters: { level: 2 } });
  expect(desk.plan.takes[0].id).toBe(take);
  expect(desk.look.source).toMatchObject({ values: { count: [3], level: [0] }, followBeat: true });
  expect(desk.look.effects).toMatchObject([{ id, mix: 0, values: { level: [2] } }]);
  await desk.call('update_effect', { id, enabled: true });
  expect(desk.look.effects[0].mix).toBe(0.5);
});

test('each press of an event changes the plan, and none is recorded', async () => {
  await desk.call('activate_content', { path });
  const counts = [];
  for (const parameters of [{ flash: true }, { flash: true }, { flash: false }, { level: 0 }]) {
    await desk.call('update_source', { parameters });
    counts.push(desk.look.source.values.flash[0]);
  }
  expect(counts).toEqual([1, 2, 2, 2]);
  expect((await desk.call('record_cue')).contents.source.parameters).toEqual({ level: 0 });
});

test('the chain is arranged, and keeps its ids through a cue', async () => {
  const [a, b, c] = [await addGain(), await addGain(), await addGain({ position: 1 })];
  const chain = () => desk.look.effects.map(({ id }) => id);
  expect(chain()).toEqual([c, a, b]);
  expect((await desk.refusal('add_effect', { path: '/effects/gain', position: 5 })).message).toMatch(
    /1 to 4/,
  );
  expect((await desk.refusal('reorder_effects', { ids: [a, b] })).message).toContain(c);
  expect((await desk.refusal('reorder_effects', { ids: [a, a, b, c] })).message).toMatch(/twice/);
  await desk.call('reorder_effects', { ids: [b, c, a] });
  await desk.call('record_cue');
  expect(await desk.call('remove_effect', { id: c })).toEqual({ ids: [b, a] });
  await desk.call('go_cue', { number: 1 });
  expect(chain()).toEqual([b, c, a]);
});

test('the chain has a limit', async () => {
  for (let i = 0; i < 32; i++) await addGain();
  expect((await desk.refusal('add_effect', { path: '/effects/gain' })).code).toBe('LIMIT_EXCEEDED');
});

test('globals and composition are one set of values, and a cue leaves the masters alone', async () => {
  await desk.call('set_globals', { hue: 90, mirrorX: true, dimmer: 0.2 });
  const composition = await desk.call('update_composition', { saturation: 0.5, radialSymmetry: 4 });
  expect(composition).toEqual({ hue: 90, saturation: 0.5, mirrorX: true, mirrorY: false, radialSymmetry: 4 });
  expect((await desk.call('record_cue')).contents.composition).toEqual(composition);
  await desk.call('set_globals', { hue: 0, saturation: 1, dimmer: 0.7, blackout: true, speed: 3 });
  await desk.call('set_bpm', { bpm: 140 });
  await desk.call('go_cue', { number: 1 });
  expect(await desk.call('get_live_state')).toMatchObject({
    globals: { hue: 90, saturation: 0.5, mirrorX: true, dimmer: 0.7, blackout: true, speed: 3 },
    tempo: { bpm: 140 },
  });
});
