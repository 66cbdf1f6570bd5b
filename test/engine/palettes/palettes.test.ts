import { beforeEach, expect, test } from 'vitest';
import { Desk } from '../../support/desk.ts';

let desk;
const colors = ['#ff0000', '#0000ff'];
const create = async () => (await desk.call('create_palette', { name: 'Own', colors })).id;
const generate = async (input) => (await desk.call('generate_palette_colors', input)).colors;

beforeEach(() => void (desk = new Desk()));

test('the 24 built-ins are read-only, and each can be copied', async () => {
  const { items } = await desk.call('list_palettes');
  expect(new Set(items.map(({ id }) => id)).size).toBe(24);
  for (const { id, colors: original } of items) {
    const copy = await desk.call('create_palette', { name: 'Copy', copyOf: id });
    expect(copy).toMatchObject({ colors: original, builtIn: false });
  }
  expect((await desk.refusal('update_palette', { id: 'fire', colors })).hint).toMatch(/copyOf/);
  expect((await desk.refusal('delete_palette', { id: 'fire', force: true })).message).toMatch(/read-only/);
});

test.each(['nope', 'constructor', '#ff000080', ''])('the colour "%s" is refused', async (color) => {
  const refusal = await desk.refusal('create_palette', { name: 'Bad', colors: ['red', color] });
  expect(refusal.errors[0].path).toBe('colors.1');
});

test("a call's fade time holds for that call alone: an edit crossfades in the setting's time", async () => {
  const id = await create();
  await desk.call('activate_palette', { id, fadeSeconds: 0 });
  await desk.call('update_palette', { id, name: 'Renamed' });
  expect(desk.look.palette).toMatchObject({ colors, fade: { seconds: 0 } });
  await desk.call('update_palette', { id, colors: ['lime', 'teal', 'navy'] });
  expect(desk.look.palette).toMatchObject({ colors: ['lime', 'teal', 'navy'], fade: { seconds: 1 } });
});

test('deleting a palette names its cues, and by force leaves them and the wall their colours', async () => {
  const id = await create();
  await desk.record([1]);
  await desk.call('activate_palette', { id });
  await desk.record([2, 3.5]);
  expect((await desk.refusal('delete_palette', { id })).message).toMatch(/used by cues 2, 3.5\.$/);
  expect((await desk.call('delete_palette', { id, force: true })).keptByCues).toEqual([2, 3.5]);
  expect(desk.look.palette.colors).toEqual(colors);
  expect((await desk.call('get_cue', { number: 3.5 })).palette).toMatchObject({ id: null, colors });
});

test.each([
  ['complementary', ['red'], 2, '#ff0000 #00ffff'],
  ['complementary', ['red'], 4, '#ff0000 #800000 #008080 #00ffff'],
  ['triadic', ['blue'], 3, '#0000ff #ff0000 #00ff00'],
  ['analogous', ['red'], 3, '#ff00aa #ff0000 #ffaa00'],
  ['monochrome', ['red'], 2, '#260000 #ff8080'],
  // Half of OKLab's lightness is an eighth of the light, which is 99 in sRGB.
  ['gradient', ['black', 'white', 'red'], 4, '#000000 #636363 #ffffff #ff0000'],
])('%s from %j in %i colours', async (scheme, from, count, expected) => {
  expect((await generate({ scheme, colors: from, count })).join(' ')).toBe(expected);
});

test('every scheme gives as many colours as asked for', async () => {
  for (const scheme of ['analogous', 'complementary', 'triadic', 'monochrome', 'gradient']) {
    const from = scheme === 'gradient' ? ['red', 'gold', 'navy'] : ['orangered'];
    for (let count = 3; count <= 20; count++) {
      expect(new Set(await generate({ scheme, colors: from, count })).size).toBe(count);
    }
  }
});

test.each([
  [{ scheme: 'gradient', colors: ['red'] }, /two or more/],
  [{ scheme: 'triadic', colors: ['red'], count: 2 }, /at least 3/],
  [{ scheme: 'triadic', colors: ['grey'] }, /no hue/],
  [{ scheme: 'analogous', colors }, /one colour/],
])('%j cannot be generated', async (input, message) => {
  expect((await desk.refusal('generate_palette_colors', input)).message).toMatch(message);
});
