import { afterAll, beforeAll, beforeEach, expect, test, vi } from 'vitest';
import { INPUT_IMAGE, isf, LEVEL } from '../../support/desk.ts';
import { startEngine } from '../../support/engine.ts';

let engine;
const [RED, GREEN, BLUE, BLACK] = [
  [255, 0, 0],
  [0, 255, 0],
  [0, 0, 255],
  [0, 0, 0],
];
const solid = (color) => ({ source: { path: '/sources/solid' }, palette: [color, 'white'] });
const wall = async () => (await engine.picture({ width: 16 })).at(2, 2);
const blind = async (input) => (await engine.picture({ width: 16, ...input }, 'preview_look')).at(2, 2);
const near = (color) => color.map((level) => expect.toSatisfy((actual) => Math.abs(actual - level) <= 1));
// A loaded machine may need longer than the preview's own 3 s.
const expectWall = (color) => vi.waitFor(async () => expect(await wall()).toEqual(near(color)), 20_000);

beforeAll(async () => {
  engine = await startEngine();
  await engine.call('update_canvas', { width: 16, height: 8 });
  await engine.call('update_settings', { paletteFadeSeconds: 0.2 });
  for (const color of ['red', 'lime', 'blue']) await engine.call('record_cue', { contents: solid(color) });
});
afterAll(() => engine.close());
beforeEach(() => engine.call('go_cue', { number: 1 }));

test('a palette shows, follows its edits, and stays on the wall when deleted', async () => {
  const { id } = await engine.call('create_palette', { name: 'Own', colors: ['RGB(0, 255, 0)', 'white'] });
  await engine.call('activate_palette', { id });
  await expectWall(GREEN);
  await engine.call('update_palette', { id, colors: ['#204080', 'red', 'gold'] });
  await expectWall([32, 64, 128]);
  await engine.call('delete_palette', { id });
  await expectWall([32, 64, 128]);
});

test("a user's shaders play with their parameters, in the order of the chain", async () => {
  const create = async (name, source) => (await engine.call('create_shader', { name, source })).path;
  const path = await create('Tint', isf([{ NAME: 'tint', TYPE: 'color' }], 'gl_FragColor = tint;'));
  const effect = (rgb) =>
    isf([INPUT_IMAGE, LEVEL], `vec3 c = IMG_THIS_PIXEL(inputImage).rgb; gl_FragColor = vec4(${rgb}, 1.0);`);
  await engine.call('activate_content', { path, parameters: { tint: '#c86400' } });
  await expectWall([200, 100, 0]);

  const gain = await engine.call('add_effect', {
    path: await create('Gain', effect('c * level')),
    parameters: { level: 0.5 },
  });
  const invert = await engine.call('add_effect', { path: await create('Negative', effect('1.0 - c')) });
  await expectWall([155, 205, 255]);
  await engine.call('reorder_effects', { ids: [invert.id, gain.id] });
  await expectWall([27.5, 77.5, 127.5]);
  await engine.call('update_effect', { id: invert.id, enabled: false });
  await engine.call('update_effect', { id: gain.id, mix: 0.5 });
  await expectWall([150, 75, 0]);

  const broken = await engine.refusal('update_shader', { path, source: isf([], 'nonsense') });
  expect(broken.code).toBe('SHADER_REJECTED');
  await expectWall([150, 75, 0]);
  await engine.call('update_shader', {
    path,
    source: isf([{ NAME: 'tint', TYPE: 'color' }], 'gl_FragColor = tint.bgra;'),
  });
  await expectWall([0, 75, 150]);
  await engine.call('delete_shader', { path, force: true });
  await expectWall(BLACK);
});

test('a recording in mid-fade stores the target', async () => {
  await expectWall(RED);
  await engine.call('go_cue', { number: 3, fadeSeconds: 600 });
  const { settling, transitionRemainingSeconds } = await engine.call('get_live_state');
  expect([settling, transitionRemainingSeconds > 500]).toEqual([true, true]);
  await engine.call('record_cue', { number: 0.5 });
  expect(await blind({ number: 0.5 })).toEqual(BLUE);
  await engine.call('delete_cue', { number: 0.5 });
});

test('a blind preview shows a cue or contents, and leaves the wall alone', async () => {
  await engine.call('set_globals', { dimmer: 0.5 });
  expect(await blind({ number: 2 })).toEqual(GREEN);
  expect(await blind({ contents: solid('#102030') })).toEqual([16, 32, 48]);
  expect(await blind({ number: 2, contents: { composition: { saturation: 0 } } })).toSatisfy(
    ([r, g, b]) => r > 0 && r === g && g === b,
  );
  expect((await engine.refusal('preview_look')).code).toBe('VALIDATION_FAILED');
  await engine.call('set_globals', { dimmer: 1 });
  await expectWall(RED);
});

test('follow-ons run to the end of a page by themselves', async () => {
  const { id } = await engine.call('create_cue_page', { name: 'Backwards', cues: [3, 2] });
  await engine.call('update_cue', { number: 3, followOn: { seconds: 0.1 } });
  await engine.call('go_page', { id });
  await engine.call('step_cue');
  await expectWall(GREEN);
  expect(await engine.call('get_live_state')).toMatchObject({ cue: { number: 2 }, queuedCue: null });
  await engine.call('update_cue', { number: 3, followOn: null });
  await engine.call('delete_cue_page', { id });
});

test('Cruise Control runs past its first queue, and holds the cue that it reports when paused', async () => {
  await engine.call('set_cruise_control', { action: 'start', every: { seconds: 0.1 } });
  const seen = [];
  await vi.waitFor(async () => {
    const { cue } = await engine.call('get_live_state');
    if (cue.number !== seen.at(-1)) seen.push(cue.number);
    expect(seen.length).toBeGreaterThan(12);
  }, 30_000);
  const { cue } = await engine.call('set_cruise_control', { action: 'pause' });
  await expectWall([RED, GREEN, BLUE][cue.number - 1]);
  await engine.call('set_cruise_control', { action: 'stop' });
});

test.each(['__proto__', 'constructor'])('the unknown parameter %s is refused, not dropped', async (name) => {
  const { errors } = await engine.refusal('update_source', { parameters: { [name]: 1 } });
  expect(errors).toMatchObject([{ path: `parameters.${name}` }]);
});
